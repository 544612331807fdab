package org.apache.spark;

import dev.spindle.api.transform.Sorting;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.partition.ByRange;
import dev.spindle.core.partition.KeyOrder;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.Tuple2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/**
 * Partitions keys into ranges that hold about equally many of an RDD's pairs. Making one runs a job
 * to sample them.
 */
public class RangePartitioner<K, V> extends Partitioner {
  private final ByRange ranges;

  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      Ordering<K> ordering,
      ClassTag<K> keyTag) {
    this(
        Unchecked.<RDD<Tuple2<K, V>>>cast(rdd)
            .<ByRange>act(
                (driver, pairs) ->
                    Sorting.ranges(driver, pairs, new KeyOrder(ordering, ascending), partitions)));
  }

  /** The engine chooses the size of the sample, so the hint is not used. */
  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      int samplePointsPerPartitionHint,
      Ordering<K> ordering,
      ClassTag<K> keyTag) {
    this(partitions, rdd, ascending, ordering, keyTag);
  }

  /** For the engine. */
  public RangePartitioner(ByRange ranges) {
    this.ranges = ranges;
  }

  @Override
  public int numPartitions() {
    return ranges.numPartitions();
  }

  @Override
  public int getPartition(@Nullable Object key) {
    return ranges.getPartition(key);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RangePartitioner<?, ?> that && ranges.equals(that.ranges);
  }

  @Override
  public int hashCode() {
    return ranges.hashCode();
  }
}
