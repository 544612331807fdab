package dev.spindle.api.transform;

import dev.spindle.api.value.Zero;
import dev.spindle.core.function.Merger;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.shuffle.Aggregation;
import scala.Tuple2;

/** The transformations that leave one value for each key. */
public final class Aggregations {
  private Aggregations() {}

  public static <K, V> RDD<Tuple2<K, V>> reduce(
      RDD<Tuple2<K, V>> pairs, KeyPartitioner partitioner, Merger<V, V, V> function) {
    return Pairs.combine(pairs, partitioner, Aggregation.reducing(function), true);
  }

  public static <K, V, U> RDD<Tuple2<K, U>> aggregate(
      RDD<Tuple2<K, V>> pairs,
      KeyPartitioner partitioner,
      Zero<U> zero,
      Merger<U, V, U> add,
      Merger<U, U, U> merge) {
    return Pairs.combine(
        pairs,
        partitioner,
        new Aggregation<>(value -> add.call(zero.copy(), value), add, merge),
        true);
  }

  public static <K, V> RDD<Tuple2<K, Long>> countByKey(
      RDD<Tuple2<K, V>> pairs, KeyPartitioner partitioner) {
    return reduce(pairs.map(pair -> new Tuple2<>(pair._1(), 1L), true), partitioner, Long::sum);
  }
}
