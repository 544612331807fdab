package dev.spindle.core.partition;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Assigns keys to partitions. Two RDDs whose partitioners are equal need no shuffle between them.
 */
public interface KeyPartitioner extends Serializable {
  int numPartitions();

  int getPartition(@Nullable Object key);

  /** Whether {@link #getPartition} is {@link KeyHash#partition}, which lets reducers check it. */
  default boolean partitionsByHash() {
    return false;
  }
}
