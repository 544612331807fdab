package dev.spindle.api.action;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.KeyHash;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import scala.Tuple2;

/** The actions that bring records to the driver as they are. */
public final class Takes {
  /** Each round of {@link #take} reads at most this many times the partitions read so far. */
  private static final int GROWTH = 4;

  /** Reads somewhat more partitions than the records so far suggest, to save a round. */
  private static final double MARGIN = 1.5;

  private Takes() {}

  /** Runs one round of a take. */
  interface Rounds<T> {
    List<T> run(int[] partitions, int limit) throws Exception;
  }

  public static <T> List<T> take(Driver driver, RDD<T> rdd, int count) throws Exception {
    return take(rdd, count, (partitions, limit) -> driver.collect(rdd, partitions, limit));
  }

  public static <T> T first(Driver driver, RDD<T> rdd) throws Exception {
    return only(take(driver, rdd, 1));
  }

  public static <T> boolean isEmpty(Driver driver, RDD<T> rdd) throws Exception {
    return take(driver, rdd.map(record -> true), 1).isEmpty();
  }

  /** Returns a list for each of the partitions, which may repeat. */
  public static <T> List<List<T>> partitions(Driver driver, RDD<T> rdd, int[] partitions)
      throws Exception {
    int[] distinct = Arrays.stream(partitions).distinct().sorted().toArray();
    List<List<T>> results = driver.collectEach(rdd, distinct);
    List<List<T>> lists = new ArrayList<>();
    for (int partition : partitions) {
      lists.add(results.get(Arrays.binarySearch(distinct, partition)));
    }
    return lists;
  }

  /** Runs a job for one partition. */
  public static <T> Cursor<T> partition(Driver driver, RDD<T> rdd, int partition) {
    return Cursor.of(driver.collect(rdd, new int[] {partition}).iterator());
  }

  /** Of pairs with equal keys, the last stays. */
  public static <K, V> Map<K, V> asMap(Driver driver, RDD<Tuple2<K, V>> pairs) {
    Map<K, V> map = new HashMap<>();
    for (Tuple2<K, V> pair : driver.collect(pairs)) {
      map.put(pair._1(), pair._2());
    }
    return map;
  }

  /** Reads only the key's partition if the RDD has a partitioner. */
  public static <K, V> List<V> lookup(Driver driver, RDD<Tuple2<K, V>> pairs, K key) {
    new KeyHash().of(key); // Refuses a key that is equal only to itself.
    byte[] encodedKey = driver.codecs().toBytes(key);
    RDD<V> values =
        pairs.transform(
            (partition, records, task) -> {
              Object wanted = task.codecs().fromBytes(encodedKey);
              return records.filter(pair -> Objects.equals(pair._1(), wanted)).map(Tuple2::_2);
            },
            false);
    KeyPartitioner partitioner = pairs.partitioner().orElse(null);
    if (partitioner == null || partitioner.numPartitions() == 0) {
      return driver.collect(values);
    }
    return driver.collect(values, new int[] {partitioner.getPartition(key)});
  }

  static <T> List<T> take(RDD<T> rdd, int count, Rounds<T> rounds) throws Exception {
    List<T> taken = new ArrayList<>();
    int read = 0;
    while (taken.size() < count && read < rdd.partitionCount()) {
      int missing = count - taken.size();
      int end = (int) Math.min(rdd.partitionCount(), read + roundSize(read, taken.size(), missing));
      taken.addAll(rounds.run(IntStream.range(read, end).toArray(), missing));
      read = end;
    }
    return taken;
  }

  static <T> T only(List<T> atMostOne) {
    if (atMostOne.isEmpty()) {
      throw Folds.emptyRdd();
    }
    return atMostOne.get(0);
  }

  private static long roundSize(int partitionsRead, int found, int missing) {
    long most = Math.max(1, (long) GROWTH * partitionsRead);
    return found == 0
        ? most
        : Math.min(most, (long) Math.ceil(MARGIN * missing * partitionsRead / found));
  }
}
