package dev.spindle.core.codec;

import com.esotericsoftware.kryo.Kryo;
import dev.spindle.core.settings.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The source of encoders and decoders: one for each executor and one for the driver. Thread-safe.
 */
public final class Codecs {
  final Settings settings;
  final ClassLoader loader;
  final ClassRegistry registry;
  final Fallback fallback;
  private @Nullable KryoPool kryos;

  /**
   * @param loader finds the application's classes
   */
  public Codecs(Settings settings, ClassLoader loader) {
    this.settings = settings;
    this.loader = loader;
    registry = new ClassRegistry(this);
    fallback = new Fallback(this);
  }

  public Encoder newEncoder() {
    return new Encoder(this);
  }

  public Decoder newDecoder() {
    return new Decoder(this);
  }

  /** Encodes one value with its class table, for {@link #fromBytes} in any JVM. */
  public byte[] toBytes(@Nullable Object value) {
    Encoder encoder = newEncoder();
    ByteOutput out = new ByteOutput(64);
    encoder.write(value, out);
    return withClassTable(encoder, out);
  }

  /** The layout is the value, the class table, and the table's offset in four bytes. */
  static byte[] withClassTable(Encoder encoder, ByteOutput value) {
    int tableOffset = value.size();
    encoder.writeClassTable(value);
    value.writeInt(tableOffset);
    return value.toByteArray();
  }

  public @Nullable Object fromBytes(byte[] bytes) {
    Decoder decoder = newDecoder();
    ByteInput in = new ByteInput(bytes);
    decoder.readClassTable(in.moveTo(bytes, Words.getInt(bytes, bytes.length - Integer.BYTES)));
    return decoder.read(in.moveTo(bytes, 0));
  }

  /** Returns a Kryo for the caller to keep, set up as those that this object uses. */
  public Kryo newKryo() {
    return kryos().newKryo();
  }

  synchronized KryoPool kryos() {
    if (kryos == null) {
      kryos = new KryoPool(this);
    }
    return kryos;
  }
}
