package org.apache.spark;

import dev.spindle.core.partition.KeyPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * Assigns keys to partitions. Override {@code equals}, since RDDs whose partitioners are equal are
 * joined without a shuffle.
 */
public abstract class Partitioner implements KeyPartitioner {
  public Partitioner() {}

  @Override
  public abstract int numPartitions();

  /**
   * Returns a number from 0 to {@code numPartitions() - 1}, which must be the same in every JVM.
   */
  @Override
  public abstract int getPartition(@Nullable Object key);
}
