package dev.spindle.core.codec;

import dev.spindle.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The source of encoders and decoders: one for each executor and one for the driver. Thread-safe.
 */
public final class Codecs {
  final ClassLoader loader;

  public Codecs(Settings settings, ClassLoader loader) {
    this.loader = loader;
  }

  public Encoder newEncoder() {
    return new Encoder();
  }

  public Decoder newDecoder() {
    return new Decoder(this);
  }

  public byte[] toBytes(@Nullable Object value) {
    ByteOutput out = new ByteOutput(64);
    newEncoder().write(value, out);
    return out.toByteArray();
  }

  public @Nullable Object fromBytes(byte[] bytes) {
    return newDecoder().read(new ByteInput(bytes));
  }
}
