package dev.spindle.api.sample;

import static java.util.Objects.requireNonNull;

import dev.spindle.api.action.Tallies;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import scala.Tuple2;

/** Samples in which each key has its own fraction. */
public final class KeyedSamples {
  private KeyedSamples() {}

  public static <K, V> RDD<Tuple2<K, V>> sample(
      RDD<Tuple2<K, V>> pairs, boolean withReplacement, Map<K, Double> byKey, long seed) {
    Map<K, Double> fractions = checkedCopy(withReplacement, byKey);
    return pairs.transform(
        (partition, records, task) -> {
          long ownSeed = seed + partition;
          if (!withReplacement) {
            Random random = new XorShift(ownSeed);
            return records.filter(pair -> random.nextDouble() < fractionOf(pair._1(), fractions));
          }
          Map<Double, IntSupplier> draws = new HashMap<>();
          return new RepeatCursor<>(
              records,
              pair ->
                  draws
                      .computeIfAbsent(
                          fractionOf(pair._1(), fractions), mean -> Draws.poisson(mean, ownSeed))
                      .getAsInt());
        },
        true);
  }

  /**
   * Counts each key in each partition, shares its picks out among the partitions, and lets each
   * pick its share.
   */
  public static <K, V> RDD<Tuple2<K, V>> sampleExact(
      Driver driver,
      RDD<Tuple2<K, V>> pairs,
      boolean withReplacement,
      Map<K, Double> byKey,
      long seed) {
    Map<K, Double> fractions = checkedCopy(withReplacement, byKey);
    List<Map<K, Long>> counts =
        driver.runJob(pairs, (records, task) -> Tallies.of(records.map(Tuple2::_1), task));
    Map<K, Long> totals = Tallies.sum(counts);
    SplittableRandom random = new SplittableRandom(seed);
    Map<K, Selection> overall = new HashMap<>();
    totals.forEach(
        (key, total) -> {
          long size = (long) Math.ceil(fractionOf(key, fractions) * total);
          overall.put(
              key,
              new Selection(
                  withReplacement,
                  total,
                  withReplacement ? size : Math.min(size, total),
                  random.split()));
        });
    List<Map<K, Share>> shares = new ArrayList<>();
    for (Map<K, Long> ofPartition : counts) {
      Map<K, Share> own = new HashMap<>();
      ofPartition.forEach(
          (key, count) ->
              own.put(
                  key,
                  new Share(
                      count, requireNonNull(overall.get(key)).pass(count), random.nextLong())));
      shares.add(own);
    }
    return pairs.transform(new PickShares<>(withReplacement, shares), true);
  }

  private static <K> Map<K, Double> checkedCopy(boolean withReplacement, Map<K, Double> fractions) {
    fractions.values().forEach(fraction -> Samples.checkFraction(withReplacement, fraction));
    return new HashMap<>(fractions);
  }

  private static <K> double fractionOf(K key, Map<K, Double> fractions) {
    Double fraction = fractions.get(key);
    if (fraction == null) {
      throw new NoSuchElementException(
          "The key " + key + " has no fraction. Give one for every key, 0 for those to leave out.");
    }
    return fraction;
  }

  /** What one partition holds, and must pick, of one key. */
  private record Share(long population, long size, long seed) implements Serializable {}

  private record PickShares<K, V>(boolean withReplacement, List<Map<K, Share>> shares)
      implements RDD.PartitionFunction<Tuple2<K, V>, Tuple2<K, V>>, SharedByTasks {
    @Override
    public Cursor<Tuple2<K, V>> apply(
        int partition, Cursor<Tuple2<K, V>> records, RunningTask task) {
      Map<K, Selection> selections = new HashMap<>();
      shares
          .get(partition)
          .forEach(
              (key, share) ->
                  selections.put(
                      key,
                      new Selection(
                          withReplacement,
                          share.population,
                          share.size,
                          new SplittableRandom(share.seed))));
      return new RepeatCursor<>(
          records,
          pair ->
              requireNonNull(
                      selections.get(pair._1()),
                      "The keys have changed since they were counted. Cache the RDD before sampleByKeyExact.")
                  .pass(1));
    }
  }
}
