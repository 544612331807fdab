package dev.spindle.core.partition;

import org.jspecify.annotations.Nullable;

/** Partitions by {@link KeyHash}. */
public record ByHash(int numPartitions) implements KeyPartitioner {
  @Override
  public int getPartition(@Nullable Object key) {
    return KeyHash.partition(key, numPartitions);
  }

  @Override
  public boolean partitionsByHash() {
    return true;
  }
}
