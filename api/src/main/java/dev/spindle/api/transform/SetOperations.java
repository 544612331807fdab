package dev.spindle.api.transform;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.settings.Settings;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The transformations that compare whole records, by making them keys. */
public final class SetOperations {
  private SetOperations() {}

  /** Needs no shuffle, and keeps the partitioner, if the RDD has one with that many partitions. */
  public static <T> RDD<T> distinct(RDD<T> rdd, int partitions) {
    KeyPartitioner own =
        rdd.partitioner()
            .filter(partitioner -> partitioner.numPartitions() == partitions)
            .orElse(null);
    // Equal pairs have equal keys, so they already lie together.
    boolean inPlace = own != null;
    KeyPartitioner partitioner = own != null ? own : new HashPartitioner(partitions);
    return Aggregations.reduce(asKeys(rdd, inPlace), partitioner, (first, second) -> first)
        .map(Tuple2::_1, inPlace);
  }

  public static <T> RDD<T> intersection(RDD<T> first, RDD<T> second, Settings settings) {
    List<RDD<Tuple2<T, Object>>> sides = List.of(asKeys(first, false), asKeys(second, false));
    return Mapping.keys(
        Pairs.cogroup(sides, Partitioners.forInputs(settings, sides))
            .filter(
                group -> group._2()[0].iterator().hasNext() && group._2()[1].iterator().hasNext()));
  }

  public static <T> RDD<T> subtract(RDD<T> rdd, RDD<T> unwanted, KeyPartitioner partitioner) {
    KeyPartitioner ofRecords =
        rdd.partitioner().filter(partitioner::equals).isPresent()
            ? new ByKeyOfPair(partitioner)
            : partitioner;
    return Mapping.keys(subtractByKey(asKeys(rdd, false), asKeys(unwanted, false), ofRecords));
  }

  public static <K, V, W> RDD<Tuple2<K, V>> subtractByKey(
      RDD<Tuple2<K, V>> pairs, RDD<Tuple2<K, W>> unwanted, KeyPartitioner partitioner) {
    if (partitioner.numPartitions() == 0) {
      return Pairs.partition(
          pairs, partitioner); // Has no records to take away from, or else fails.
    }
    RDD<Tuple2<K, Object>> unwantedKeys = unwanted.map(pair -> new Tuple2<>(pair._1(), null), true);
    return Mapping.flatMapValues(
        Pairs.<K>cogroup(List.of(pairs, unwantedKeys), partitioner),
        sides ->
            sides[1].iterator().hasNext()
                ? Collections.emptyIterator()
                : Unchecked.<Iterator<V>>cast(sides[0].iterator()));
  }

  private static <T> RDD<Tuple2<T, Object>> asKeys(RDD<T> rdd, boolean keepsPartitioner) {
    return rdd.map(record -> new Tuple2<>(record, null), keepsPartitioner);
  }

  /** Places a whole pair where its key belongs. */
  private record ByKeyOfPair(KeyPartitioner ofKeys) implements KeyPartitioner {
    @Override
    public int numPartitions() {
      return ofKeys.numPartitions();
    }

    @Override
    public int getPartition(@Nullable Object pair) {
      return ofKeys.getPartition(Unchecked.<Tuple2<?, ?>>cast(pair)._1());
    }
  }
}
