package dev.spindle.api.transform;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.driver.RangeBounds;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByRange;
import dev.spindle.core.partition.KeyOrder;
import org.apache.spark.RangePartitioner;
import scala.Tuple2;

/** The transformations that depend on the order of keys. */
public final class Sorting {
  private Sorting() {}

  /** Runs a job to find the ranges. */
  public static <K, V> RDD<Tuple2<K, V>> byKey(
      Driver driver, RDD<Tuple2<K, V>> pairs, KeyOrder order, int partitions) {
    return Pairs.sort(
        pairs, new RangePartitioner<K, V>(ranges(driver, pairs, order, partitions)), order);
  }

  public static <K, V> ByRange ranges(
      Driver driver, RDD<Tuple2<K, V>> pairs, KeyOrder order, int partitions) {
    JavaSerialization.checkSerializable(order, "the comparator");
    return RangeBounds.sample(driver, pairs, partitions, order);
  }

  /** Both bounds are included. */
  public static <K, V> RDD<Tuple2<K, V>> between(
      RDD<Tuple2<K, V>> pairs, KeyOrder order, K lower, K upper) {
    return pairs.filter(
        pair -> order.compare(pair._1(), lower) >= 0 && order.compare(pair._1(), upper) <= 0);
  }
}
