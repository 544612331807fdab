package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.codec.Scalars;
import dev.spindle.core.codec.Tags;
import dev.spindle.core.partition.KeyHash;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Writes and reads the fields of a {@link KeyedPage}. For one thread.
 *
 * <p>A scalar key is equal to another exactly when their bytes are. Any other key that will be
 * hashed is written after a marker and its {@link KeyHash}, so that tables need not decode it.
 */
final class PairCodec {
  /** Marks a hash that is the same in every JVM. */
  static final int STABLE_HASH = Tags.FIRST_RESERVED;

  /** Marks a hash that came from a user's {@code hashCode}, and is checked after a shuffle. */
  static final int USER_HASH = Tags.FIRST_RESERVED + 1;

  private static final int HASH_PREFIX_BYTES = 1 + Integer.BYTES;

  private final Encoder encoder;
  private final Decoder decoder;
  private final boolean hashesKeys;
  private final KeyHash keyHash = KeyHash.forTables();
  private final ByteInput in = new ByteInput();

  PairCodec(Codecs codecs, boolean hashesKeys) {
    this.encoder = codecs.newEncoder();
    this.decoder = codecs.newDecoder();
    this.hashesKeys = hashesKeys;
  }

  static boolean carriesHash(byte[] bytes, int keyStart) {
    return (bytes[keyStart] | 1) == USER_HASH;
  }

  Encoder encoder() {
    return encoder;
  }

  Decoder decoder() {
    return decoder;
  }

  void writeKey(@Nullable Object key, ByteOutput out) {
    int mark = KeyedPage.beginField(out);
    if (!Scalars.tryWrite(key, out)) {
      writeStructuredKey(key, out);
    }
    KeyedPage.endField(out, mark);
  }

  void writeValue(@Nullable Object value, ByteOutput out) {
    int mark = KeyedPage.beginField(out);
    encoder.write(value, out);
    KeyedPage.endField(out, mark);
  }

  /** Decodes the key whose bytes, without their length, start at {@code keyStart}. */
  @Nullable Object readKeyAt(byte[] bytes, int keyStart) {
    return decoder.read(
        in.moveTo(bytes, carriesHash(bytes, keyStart) ? keyStart + HASH_PREFIX_BYTES : keyStart));
  }

  @Nullable Object readKey(byte[] bytes, int record) {
    return readKeyAt(bytes, KeyedPage.fieldStart(bytes, record));
  }

  @Nullable Object readValue(byte[] bytes, int record) {
    return decoder.read(
        in.moveTo(bytes, KeyedPage.fieldStart(bytes, KeyedPage.fieldEnd(bytes, record))));
  }

  Tuple2<Object, Object> readPair(byte[] bytes, int record) {
    return new Tuple2<>(readKey(bytes, record), readValue(bytes, record));
  }

  private void writeStructuredKey(@Nullable Object key, ByteOutput out) {
    if (hashesKeys) {
      int hash = keyHash.of(key);
      out.writeByte(keyHash.userHashedClass() == null ? STABLE_HASH : USER_HASH);
      out.writeInt(hash);
    }
    encoder.write(key, out);
  }
}
