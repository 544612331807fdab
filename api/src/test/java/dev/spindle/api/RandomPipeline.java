package dev.spindle.api;

import static dev.spindle.api.Fixtures.pair;
import static dev.spindle.api.Fixtures.toList;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.common.Unchecked;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Applies the same random steps to an RDD and to a plain list, and compares them. */
final class RandomPipeline {
  /** Compares its parts by {@code equals} alone, which a tuple does not. */
  private record Row(Object key, Object value) implements Serializable {}

  private record Input(JavaPairRDD<Object, Object> rdd, List<Row> rows) {}

  private static final class TextPartitioner extends Partitioner {
    private final int count;

    TextPartitioner(int count) {
      this.count = count;
    }

    @Override
    public int numPartitions() {
      return count;
    }

    @Override
    public int getPartition(Object key) {
      return Math.floorMod(text(key).hashCode(), count);
    }
  }

  private final JavaSparkContext sc;
  private final long seed;
  private final Random random;
  private final RandomData data;
  private final List<String> history = new ArrayList<>();
  private final Map<String, Runnable> steps = new LinkedHashMap<>();
  private JavaPairRDD<Object, Object> rdd;
  private List<Row> rows;

  RandomPipeline(JavaSparkContext sc, long seed, int maxRows) {
    this.sc = sc;
    this.seed = seed;
    random = new Random(new SplittableRandom(seed).nextLong());
    data = new RandomData(random, maxRows);
    Input first = input();
    rdd = first.rdd;
    rows = first.rows;
    addNarrowSteps();
    addAggregations();
    addTwoInputSteps();
  }

  void run() {
    List<String> names = List.copyOf(steps.keySet());
    try {
      for (int remaining = 1 + random.nextInt(5); remaining > 0; remaining--) {
        String name = names.get(random.nextInt(names.size()));
        history.add(name);
        steps.get(name).run();
      }
      assertThat(tally(rdd.map(RandomPipeline::row).collect())).isEqualTo(tally(rows));
      assertThat(rdd.count()).isEqualTo(rows.size());
    } catch (Exception | AssertionError e) {
      throw new AssertionError("Seed " + seed + " with the steps " + history, e);
    }
  }

  private void addNarrowSteps() {
    steps.put(
        "mapValues",
        () ->
            become(
                rdd.mapValues(value -> text(value)),
                rows.stream().map(row -> new Row(row.key, text(row.value)))));
    steps.put(
        "swap",
        () ->
            become(
                rdd.mapToPair(pair -> pair(text(pair._2()) + text(pair._1()), pair._2())),
                rows.stream().map(row -> new Row(text(row.value) + text(row.key), row.value))));
    steps.put(
        "filter",
        () ->
            become(
                rdd.filter(pair -> number(pair._1()) % 3 != 0),
                rows.stream().filter(row -> number(row.key) % 3 != 0)));
    steps.put(
        "flatMapValues",
        () ->
            become(
                rdd.flatMapValues(value -> repeat(value).iterator()),
                rows.stream()
                    .flatMap(
                        row -> repeat(row.value).stream().map(value -> new Row(row.key, value)))));
    steps.put(
        "mapPartitions", () -> rdd = rdd.mapPartitionsToPair(pairs -> pairs, random.nextBoolean()));
    steps.put("glom", () -> rdd = rdd.glom().flatMapToPair(List::iterator));
    steps.put("zipWithIndex", () -> rdd = JavaPairRDD.fromJavaRDD(rdd.zipWithIndex().keys()));
    steps.put("coalesce", () -> rdd = rdd.coalesce(partitions(), random.nextBoolean()));
    steps.put("partitionBy", () -> rdd = rdd.partitionBy(partitioner()));
    steps.put(
        "persist",
        () -> {
          List<StorageLevel> levels =
              List.of(
                  StorageLevel.MEMORY_ONLY(),
                  StorageLevel.MEMORY_AND_DISK_SER(),
                  StorageLevel.DISK_ONLY());
          rdd = rdd.mapValues(value -> value).persist(levels.get(random.nextInt(levels.size())));
        });
    steps.put(
        "sortByKey",
        () -> {
          boolean ascending = random.nextBoolean();
          Comparator<Object> byText =
              (Comparator<Object> & Serializable) (a, b) -> text(a).compareTo(text(b));
          rdd = rdd.sortByKey(byText, ascending, partitions());
          assertThat(rdd.keys().collect())
              .isSortedAccordingTo(ascending ? byText : byText.reversed());
        });
    steps.put(
        "sortBy",
        () -> {
          rdd =
              JavaPairRDD.fromJavaRDD(
                  rdd.map(pair -> pair).sortBy(pair -> text(pair._1()), true, partitions()));
          assertThat(rdd.map(pair -> text(pair._1())).collect()).isSorted();
        });
  }

  private void addAggregations() {
    steps.put(
        "reduceByKey",
        () ->
            becomeGroups(
                rdd.mapValues(value -> number(value)).reduceByKey(partitioner(), Long::sum),
                RandomPipeline::sum));
    steps.put(
        "foldByKey",
        () ->
            becomeGroups(
                rdd.mapValues(value -> number(value)).foldByKey(0L, Long::sum),
                RandomPipeline::sum));
    steps.put(
        "groupByKey",
        () ->
            becomeGroups(
                rdd.groupByKey(partitioner()).mapValues(RandomPipeline::sortedTexts),
                RandomPipeline::sortedTexts));
    steps.put(
        "aggregateByKey",
        () ->
            becomeGroups(
                rdd.aggregateByKey(
                        new ArrayList<Object>(),
                        partitions(),
                        (list, value) -> {
                          list.add(value);
                          return list;
                        },
                        (list, other) -> {
                          list.addAll(other);
                          return list;
                        })
                    .mapValues(RandomPipeline::sortedTexts),
                RandomPipeline::sortedTexts));
    steps.put(
        "combineByKey",
        () ->
            becomeGroups(
                rdd.combineByKey(
                    value -> number(value),
                    (sum, value) -> sum + number(value),
                    Long::sum,
                    partitioner(),
                    random.nextBoolean(),
                    null),
                RandomPipeline::sum));
    steps.put(
        "distinct",
        () ->
            become(
                pairs(rdd.map(RandomPipeline::row).distinct(partitions())),
                rows.stream().distinct()));
  }

  private void addTwoInputSteps() {
    withInput(
        "union",
        other -> become(rdd.union(other.rdd), Stream.concat(rows.stream(), other.rows.stream())));
    withInput(
        "subtract",
        other -> {
          Set<Row> unwanted = new HashSet<>(other.rows);
          become(
              pairs(
                  rdd.map(RandomPipeline::row)
                      .subtract(other.rdd.map(RandomPipeline::row), partitions())),
              rows.stream().filter(row -> !unwanted.contains(row)));
        });
    withInput(
        "intersection",
        other ->
            become(
                pairs(
                    rdd.map(RandomPipeline::row).intersection(other.rdd.map(RandomPipeline::row))),
                rows.stream().distinct().filter(new HashSet<>(other.rows)::contains)));
    withInput(
        "subtractByKey",
        other -> {
          Set<Object> unwanted = groups(other.rows).keySet();
          become(
              rdd.subtractByKey(other.rdd, partitioner()),
              rows.stream().filter(row -> !unwanted.contains(row.key)));
        });
    withInput(
        "join",
        other ->
            becomeJoin(
                rdd.join(other.rdd).mapValues(both -> List.of(both._1(), both._2())),
                other,
                false,
                false));
    withInput(
        "leftOuterJoin",
        other ->
            becomeJoin(
                rdd.leftOuterJoin(other.rdd, partitions())
                    .mapValues(both -> List.of(both._1(), both._2().orElse("none"))),
                other,
                true,
                false));
    withInput(
        "rightOuterJoin",
        other ->
            becomeJoin(
                rdd.rightOuterJoin(other.rdd, partitioner())
                    .mapValues(both -> List.of(both._1().orElse("none"), both._2())),
                other,
                false,
                true));
    withInput(
        "fullOuterJoin",
        other ->
            becomeJoin(
                rdd.fullOuterJoin(other.rdd)
                    .mapValues(both -> List.of(both._1().orElse("none"), both._2().orElse("none"))),
                other,
                true,
                true));
    withInput(
        "cogroup",
        other -> {
          Map<Object, List<Object>> left = groups(rows);
          Map<Object, List<Object>> right = groups(other.rows);
          become(
              rdd.cogroup(other.rdd)
                  .mapValues(sides -> List.of(sortedTexts(sides._1()), sortedTexts(sides._2()))),
              allKeys(left, right)
                  .map(
                      key ->
                          new Row(
                              key,
                              List.of(
                                  sortedTexts(left.getOrDefault(key, List.of())),
                                  sortedTexts(right.getOrDefault(key, List.of()))))));
        });
  }

  private void withInput(String name, Consumer<Input> step) {
    steps.put(name, () -> step.accept(input()));
  }

  private void becomeJoin(
      JavaPairRDD<?, ?> joined, Input other, boolean keepsLeft, boolean keepsRight) {
    Map<Object, List<Object>> left = groups(rows);
    Map<Object, List<Object>> right = groups(other.rows);
    List<Object> none = List.of("none");
    become(
        joined,
        allKeys(left, right)
            .flatMap(
                key ->
                    left.getOrDefault(key, keepsRight ? none : List.of()).stream()
                        .flatMap(
                            a ->
                                right.getOrDefault(key, keepsLeft ? none : List.of()).stream()
                                    .map(b -> new Row(key, List.of(a, b))))));
  }

  private void becomeGroups(
      JavaPairRDD<?, ?> grouped, java.util.function.Function<List<Object>, Object> summary) {
    become(
        grouped,
        groups(rows).entrySet().stream()
            .map(group -> new Row(group.getKey(), summary.apply(group.getValue()))));
  }

  private void become(JavaPairRDD<?, ?> next, Stream<Row> expected) {
    rdd = Unchecked.cast(next);
    rows = expected.toList();
  }

  private Input input() {
    List<Tuple2<Object, Object>> pairs = data.pairs();
    JavaPairRDD<Object, Object> parallel = sc.parallelizePairs(pairs, partitions());
    return new Input(
        random.nextInt(4) == 0 ? parallel.partitionBy(partitioner()) : parallel,
        pairs.stream().map(RandomPipeline::row).toList());
  }

  private int partitions() {
    return 1 + random.nextInt(4);
  }

  private Partitioner partitioner() {
    return random.nextInt(4) == 0
        ? new TextPartitioner(partitions())
        : new HashPartitioner(partitions());
  }

  private static Stream<Object> allKeys(
      Map<Object, List<Object>> left, Map<Object, List<Object>> right) {
    return Stream.concat(left.keySet().stream(), right.keySet().stream()).distinct();
  }

  private static Map<Object, List<Object>> groups(List<Row> rows) {
    Map<Object, List<Object>> groups = new HashMap<>();
    rows.forEach(row -> groups.computeIfAbsent(row.key, key -> new ArrayList<>()).add(row.value));
    return groups;
  }

  private static Map<Row, Long> tally(List<Row> rows) {
    return rows.stream().collect(groupingBy(row -> row, counting()));
  }

  private static JavaPairRDD<Object, Object> pairs(JavaRDD<Row> rows) {
    return rows.mapToPair(row -> pair(row.key, row.value));
  }

  private static Row row(Tuple2<Object, Object> pair) {
    return new Row(pair._1(), pair._2());
  }

  private static List<Object> repeat(Object value) {
    return Collections.nCopies((int) (number(value) % 3), value);
  }

  private static List<String> sortedTexts(Iterable<Object> values) {
    return toList(values).stream().map(RandomPipeline::text).sorted().toList();
  }

  private static long sum(List<Object> values) {
    return values.stream().mapToLong(RandomPipeline::number).sum();
  }

  private static long number(Object value) {
    return Integer.toUnsignedLong(text(value).hashCode());
  }

  private static String text(Object value) {
    return String.valueOf(value);
  }
}
