package dev.spindle.core.codec;

import org.jspecify.annotations.Nullable;

/** Reads values. Not thread-safe. */
public final class Decoder {
  private final Codecs codecs;

  Decoder(Codecs codecs) {
    this.codecs = codecs;
  }

  public @Nullable Object read(ByteInput in) {
    int tag = in.readByte();
    if (Tags.isScalar(tag)) {
      return Scalars.read(tag, in);
    }
    int length = in.readInt();
    return JavaSerialization.read(in.array(), in.skip(length), length, codecs.loader, null);
  }

  public void readClassTable(ByteInput in) {
    in.skip(1);
  }
}
