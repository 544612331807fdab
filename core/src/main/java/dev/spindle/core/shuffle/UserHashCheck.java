package dev.spindle.core.shuffle;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.codec.Words;
import dev.spindle.core.page.Page;
import dev.spindle.core.partition.KeyHash;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.partition.UnusableKeyException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A user's {@code hashCode} may differ between JVMs, or between an object and its copy. This hashes
 * such keys again where they arrive.
 */
final class UserHashCheck {
  private final KeyPartitioner partitioner;
  private final int reducer;
  private final PairCodec codec;
  private final KeyHash keyHash = KeyHash.forTables();

  UserHashCheck(KeyPartitioner partitioner, int reducer, PairCodec codec) {
    this.partitioner = partitioner;
    this.reducer = reducer;
    this.codec = codec;
  }

  /**
   * Replaces each carried hash with this JVM's, and fails if that puts the key in another
   * partition.
   */
  void check(Page page) {
    byte[] bytes = page.bytes();
    for (int record = 0; record < page.length(); record = KeyedPage.recordEnd(bytes, record)) {
      int keyStart = KeyedPage.fieldStart(bytes, record);
      if (bytes[keyStart] == PairCodec.USER_HASH) {
        Words.putInt(bytes, keyStart + 1, rehash(codec.readKeyAt(bytes, keyStart)));
      }
    }
  }

  private int rehash(@Nullable Object key) {
    int hash = keyHash.of(key);
    if (partitioner.partitionsByHash() && partitioner.getPartition(key) != reducer) {
      Class<?> culprit =
          Objects.requireNonNullElse(keyHash.userHashedClass(), requireNonNull(key).getClass());
      throw new UnusableKeyException(
          "The hashCode of key class %s changed when the key was shuffled, so equal keys would not meet. It must not depend on an enum's, an array's or another identity hash, or on a transient field. For an enum field, hash its name()."
              .formatted(culprit.getName()));
    }
    return hash;
  }
}
