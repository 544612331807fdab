package dev.spindle.core.codec;

import org.jspecify.annotations.Nullable;

/** Writes values. Not thread-safe. */
public final class Encoder {
  Encoder() {}

  public void write(@Nullable Object value, ByteOutput out) {
    if (!Scalars.tryWrite(value, out)) {
      byte[] bytes = JavaSerialization.serialize(value);
      out.writeByte(Tags.FIRST_STRUCTURED);
      out.writeInt(bytes.length);
      out.write(bytes, 0, bytes.length);
    }
  }

  public void writeClassTable(ByteOutput out) {
    out.writeByte(0);
  }
}
