package dev.spindle.core.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.settings.Settings;
import java.util.Map;

/** Carries values between two {@link Codecs} that share nothing but bytes, as two JVMs do. */
final class Wire {
  static final Wire DEFAULT = new Wire(Map.of());
  static final Wire KRYO_RULES =
      new Wire(Map.of("spark.serializer", "org.apache.spark.serializer.KryoSerializer"));

  final Codecs writer;
  final Codecs reader;

  Wire(Map<String, String> settings) {
    writer = new Codecs(new Settings(settings), Wire.class.getClassLoader());
    reader = new Codecs(new Settings(settings), Wire.class.getClassLoader());
  }

  @SuppressWarnings("unchecked")
  <T> T copy(T value) {
    return (T) reader.fromBytes(writer.toBytes(value));
  }

  /** Copies a value that must take the route that starts with {@code tag}. */
  <T> T copyVia(int tag, T value) {
    assertThat(writer.toBytes(value)[0]).isEqualTo((byte) tag);
    return copy(value);
  }
}
