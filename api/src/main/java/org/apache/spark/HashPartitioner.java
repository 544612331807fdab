package org.apache.spark;

import dev.spindle.core.partition.KeyHash;
import org.jspecify.annotations.Nullable;

/**
 * Partitions by the key's {@code hashCode}, made the same in every JVM. Arrays and keys without a
 * {@code hashCode} are refused.
 */
public class HashPartitioner extends Partitioner {
  private final int partitions;

  public HashPartitioner(int partitions) {
    if (partitions < 0) {
      throw new IllegalArgumentException(
          "The number of partitions cannot be negative, but is " + partitions + ".");
    }
    this.partitions = partitions;
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    return KeyHash.partition(key, numPartitions());
  }

  /** For the engine. */
  @Override
  public final boolean partitionsByHash() {
    try {
      return getClass() == HashPartitioner.class
          || getClass().getMethod("getPartition", Object.class).getDeclaringClass()
              == HashPartitioner.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("A partitioner lacks getPartition", e);
    }
  }

  /**
   * A subclass that places keys in its own way is not equal to plain hashing, or a join would skip
   * a shuffle that it needs.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashPartitioner that
        && numPartitions() == that.numPartitions()
        && (getClass() == that.getClass() || (partitionsByHash() && that.partitionsByHash()));
  }

  @Override
  public int hashCode() {
    return numPartitions();
  }
}
