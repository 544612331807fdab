package dev.spindle.bench.rdd;

import static dev.spindle.bench.rdd.Answers.digest;
import static dev.spindle.bench.rdd.Answers.orderedDigest;

import dev.spindle.bench.job.Dice;
import dev.spindle.bench.job.Job;
import dev.spindle.bench.job.Run;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;

/** Shuffles, with the keys, values and numbers of partitions that users vary. */
public final class KeyJobs {
  private static final int ROWS = 4_000_000;
  private static final int PARTITIONS = 8;

  /** A key with its own equality and order. */
  private static final class Visit implements Serializable, Comparable<Visit> {
    final String site;
    final int day;

    Visit(int seed) {
      this.site = "site-" + seed / 30 + ".example";
      this.day = seed % 30;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Visit that && day == that.day && site.equals(that.site);
    }

    @Override
    public int hashCode() {
      return 31 * site.hashCode() + day;
    }

    @Override
    public int compareTo(Visit other) {
      return day == other.day ? site.compareTo(other.site) : Integer.compare(day, other.day);
    }
  }

  private record ByLengthThenText() implements Comparator<String>, Serializable {
    @Override
    public int compare(String first, String second) {
      return first.length() == second.length()
          ? first.compareTo(second)
          : first.length() - second.length();
    }
  }

  private KeyJobs() {}

  public static List<Job> all() {
    return List.of(
        summing(
            "long-keys",
            key ->
                "https://shop.example/catalogue/departments/garden/tools/and/more/item?session=none&id="
                    + key),
        summing("unicode-keys", key -> new Dice(0, key).letters(9, 'ぁ')),
        summing("tuple-keys", key -> new Tuple3<>("region-" + key % 100, key / 100, key % 7L)),
        summing("class-keys", Visit::new),
        Job.computing(
            "unique-keys",
            run ->
                digest(
                    run.numbers(run.scaled(ROWS))
                        .mapToPair(number -> new Tuple2<>(number * 0x9E3779B97F4A7C15L, 1))
                        .reduceByKey(Integer::sum, PARTITIONS)
                        .keys())),
        Job.computing("skewed-groups", KeyJobs::skewedGroups),
        Job.computing(
            "set-values",
            run ->
                digest(
                    pairs(run, 1)
                        .aggregateByKey(
                            new HashSet<Long>(), PARTITIONS, KeyJobs::with, KeyJobs::union)
                        .map(pair -> pair._1() + pair._2().size()))),
        Job.computing("map-values", KeyJobs::mapValues),
        Job.computing("2-partitions", run -> digest(pairs(run, 1).groupByKey(2).keys())),
        Job.computing(
            "2000-partitions", run -> digest(pairs(run, 1).reduceByKey(Long::sum, 2_000).values())),
        Job.computing(
            "comparator-sort",
            run ->
                orderedDigest(
                    pairs(run, 1)
                        .mapToPair(pair -> new Tuple2<>("k" + pair._1(), pair._2()))
                        .sortByKey(new ByLengthThenText(), true, PARTITIONS)
                        .keys())),
        Job.computing(
            "class-sort",
            run ->
                orderedDigest(
                    pairs(run, 1)
                        .mapToPair(pair -> new Tuple2<>(new Visit(pair._1()), pair._2()))
                        .sortByKey(false, PARTITIONS)
                        .keys())),
        Job.computing(
            "sort-within",
            run ->
                orderedDigest(
                    pairs(run, 1)
                        .repartitionAndSortWithinPartitions(new HashPartitioner(PARTITIONS))
                        .keys())),
        Job.computing(
            "outer-join",
            run ->
                pairs(run, 1)
                    .fullOuterJoin(pairs(run, 2).reduceByKey(Long::max), PARTITIONS)
                    .filter(pair -> pair._2()._2().isPresent())
                    .count()),
        Job.computing(
            "cogroup",
            run ->
                pairs(run, 1)
                    .cogroup(pairs(run, 2), pairs(run, 3), PARTITIONS)
                    .filter(pair -> pair._2()._3().iterator().hasNext())
                    .count()),
        Job.computing(
            "subtract",
            run ->
                digest(run.numbers(run.scaled(ROWS)).subtract(pairs(run, 1).values(), PARTITIONS))),
        Job.computing(
            "intersection",
            run -> digest(pairs(run, 1).values().intersection(pairs(run, 2).values()))),
        Job.computing(
            "repartition",
            run ->
                digest(
                    run.numbers(run.scaled(2 * ROWS))
                        .map(number -> "row " + number)
                        .repartition(50))),
        Job.computing("count-by-key", run -> new HashMap<>(pairs(run, 1).countByKey()).hashCode()));
  }

  /** About ten for each key. */
  static JavaPairRDD<Integer, Long> pairs(Run run, int seed) {
    int rows = run.scaled(ROWS);
    return run.numbers(rows)
        .mapToPair(
            number -> {
              Dice dice = new Dice(seed, number);
              return new Tuple2<>(dice.below(rows / 10), (long) dice.below(rows));
            });
  }

  private static <K> Job summing(String name, Function<Integer, K> key) {
    return Job.computing(
        name,
        run ->
            digest(
                pairs(run, 1)
                    .mapToPair(pair -> new Tuple2<>(key.call(pair._1()), pair._2()))
                    .reduceByKey(Long::sum, PARTITIONS)
                    .values()));
  }

  private static Object skewedGroups(Run run) {
    return digest(
        run.numbers(run.scaled(2 * ROWS))
            .mapToPair(
                number ->
                    new Tuple2<>(number % 2 == 0 ? 0 : new Dice(0, number).skewed(100_000), number))
            .groupByKey(PARTITIONS)
            .map(
                group -> {
                  long sum = 0;
                  for (long value : group._2()) {
                    sum += value;
                  }
                  return sum;
                }));
  }

  private static Object mapValues(Run run) {
    return digest(
        pairs(run, 1)
            .filter(pair -> pair._2() % 4 == 0)
            .mapValues(
                value -> {
                  Map<String, List<Long>> tags = new HashMap<>();
                  tags.put("tag" + value % 10, new ArrayList<>(List.of(value, value / 2)));
                  tags.put("all", new ArrayList<>(List.of(value % 100)));
                  return tags;
                })
            .partitionBy(new HashPartitioner(PARTITIONS))
            .values());
  }

  private static Set<Long> with(Set<Long> set, Long value) {
    set.add(value % 50);
    return set;
  }

  private static Set<Long> union(Set<Long> first, Set<Long> second) {
    first.addAll(second);
    return first;
  }
}
