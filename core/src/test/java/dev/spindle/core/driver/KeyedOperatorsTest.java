package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.partition.ByRange;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.storage.StorageLevel;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/**
 * Combine, group and sort against plain collections, over seeded random pairs, in memory and
 * spilling.
 */
class KeyedOperatorsTest {
  private static final List<String> PIECES =
      List.of(
          "",
          "a",
          "b",
          "\0",
          "ÿ",
          "Ā",
          "\ud83d",
          "\ude00",
          "\uffff",
          "common/prefix/",
          "z".repeat(300));

  @TempDir Path folder;

  enum Colour {
    RED,
    GREEN
  }

  record Tagged(Colour colour, int number) implements Serializable {}

  /** Equal keys differ in their bytes, and unequal ones often share a hash. */
  static final class Caseless implements Serializable {
    final String text;

    Caseless(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public int hashCode() {
      return text.length() == 2 ? Integer.MAX_VALUE : text.toLowerCase(Locale.ROOT).hashCode() / 4;
    }
  }

  static Stream<Object[]> poolsAndSeeds() {
    return Stream.of("200m", TestDriver.TINY_POOL)
        .flatMap(pool -> IntStream.range(0, 14).mapToObj(seed -> new Object[] {pool, seed}));
  }

  private static Object key(int kind, Random random, int distinct) {
    int n = random.nextInt(4) == 0 ? 0 : random.nextInt(distinct);
    return switch (kind) {
      case 0 -> (n * 0x9E3779B97F4A7C15L) >> (n % 64);
      case 1 -> n % 2 == 0 ? n : -n;
      case 2 ->
          PIECES.get(n % PIECES.size()) + PIECES.get(n / 11 % PIECES.size()) + (n < 121 ? "" : n);
      case 3 ->
          n < 5
              ? List.of(0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE).get(n)
              : Double.valueOf(Math.tan(n));
      case 4 -> "common/latin/é/" + Integer.toString(n, 3).replace('0', '\0');
      case 5 -> new Tuple2<>(random.nextBoolean() ? (Object) n : (Object) (long) n, Colour.RED);
      case 6 -> new Caseless(random.nextBoolean() ? "k" + n : "K" + n);
      case 7 -> new Tagged(n % 2 == 0 ? Colour.RED : Colour.GREEN, n / 2);
      case 8 -> random.nextBoolean() ? List.of(n, "x") : new ArrayList<>(List.of(n, "x"));
      default -> n == 1 ? null : key(random.nextInt(9), random, distinct);
    };
  }

  private static List<Tuple2<Object, Long>> pairs(int kind, Random random) {
    int distinct = List.of(3, 200, 30_000).get(random.nextInt(3));
    return LongStream.range(0, 8_000)
        .mapToObj(i -> new Tuple2<>(key(kind, random, distinct), i))
        .toList();
  }

  private static <V> Map<Object, List<V>> grouped(List<Tuple2<Object, V>> pairs) {
    Map<Object, List<V>> groups = new HashMap<>();
    pairs.forEach(
        pair -> groups.computeIfAbsent(pair._1(), key -> new ArrayList<>()).add(pair._2()));
    return groups;
  }

  private static <V> List<V> toList(Iterable<V> values) {
    List<V> list = new ArrayList<>();
    values.forEach(list::add);
    return list;
  }

  /** Fails if a key comes twice. */
  private static <V> Map<Object, V> toMap(List<Tuple2<Object, V>> pairs) {
    Map<Object, V> map = new HashMap<>();
    pairs.forEach(pair -> map.put(pair._1(), pair._2()));
    assertThat(map.size()).isEqualTo(pairs.size());
    return map;
  }

  @ParameterizedTest
  @MethodSource("poolsAndSeeds")
  void combinesEachKeyOnceAndInOrder(String pool, int seed) {
    Random random = new Random(seed);
    List<Tuple2<Object, Long>> pairs = pairs(seed, random);
    Map<Object, List<Long>> groups = grouped(pairs);
    Map<Object, Long> sums = new HashMap<>();
    groups.forEach(
        (key, values) -> sums.put(key, values.stream().mapToLong(Long::longValue).sum()));
    Aggregation<Long, List<Long>> listing =
        new Aggregation<>(
            value -> new ArrayList<>(List.of(value)),
            (list, value) -> {
              list.add(value);
              return list;
            },
            (list, more) -> {
              list.addAll(more);
              return list;
            });
    try (TestDriver test = new TestDriver(folder, "local[2]", "spindle.memory.pool", pool)) {
      ByHash partitioner = new ByHash(1 + random.nextInt(3));
      RDD<Tuple2<Object, Long>> input = test.of(pairs, 1 + random.nextInt(4));
      input = random.nextInt(3) == 0 ? Pairs.partition(input, partitioner) : input;

      assertThat(
              toMap(
                      test.collect(
                          Pairs.combine(input, partitioner, Aggregation.reducing(Long::sum), true)))
                  .equals(sums))
          .isTrue();
      assertThat(
              toMap(test.collect(Pairs.combine(input, partitioner, listing, random.nextBoolean())))
                  .equals(groups))
          .isTrue();
      assertThat(test.files("spill")).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("poolsAndSeeds")
  void cogroupsKeepEachSidesOrder(String pool, int seed) {
    Random random = new Random(seed);
    List<Tuple2<Object, Long>> left = pairs(seed, random);
    List<Tuple2<Object, Long>> right = pairs(seed, random);
    Map<Object, List<List<Long>>> expected = new HashMap<>();
    Map<Object, List<Long>> leftGroups = grouped(left);
    Map<Object, List<Long>> rightGroups = grouped(right);
    Stream.concat(leftGroups.keySet().stream(), rightGroups.keySet().stream())
        .forEach(
            key ->
                expected.put(
                    key,
                    List.of(
                        leftGroups.getOrDefault(key, List.of()),
                        rightGroups.getOrDefault(key, List.of()))));
    try (TestDriver test = new TestDriver(folder, "local[2]", "spindle.memory.pool", pool)) {
      ByHash partitioner = new ByHash(1 + random.nextInt(3));
      RDD<Tuple2<Object, Long>> partitioned = Pairs.partition(test.of(right, 2), partitioner);
      boolean cached = random.nextBoolean();
      if (cached) {
        test.driver.storage().persist(partitioned, StorageLevel.MEMORY);
      }
      RDD<Tuple2<Object, List<?>>> groups =
          Pairs.cogroup(List.of(test.of(left, 3), partitioned), partitioner)
              .map(
                  group ->
                      new Tuple2<>(
                          group._1(), List.of(toList(group._2()[0]), toList(group._2()[1]))));

      assertThat(toMap(test.collect(groups)).equals(expected)).isTrue();
      if (!cached) { // A task that caches keeps a hot key's file until it is garbage.
        assertThat(test.files("spill")).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("poolsAndSeeds")
  void sortsStablyAsTheKeysCompare(String pool, int seed) {
    Random random = new Random(seed);
    List<Tuple2<Object, Long>> pairs = pairs(seed % 5, random);
    Comparator<Object> byText =
        (Comparator<Object> & Serializable) (a, b) -> a.toString().compareTo(b.toString());
    KeyOrder order = new KeyOrder(seed >= 10 ? byText : null, seed % 2 == 0);
    Comparator<Object> ascending = seed >= 10 ? byText : Unchecked.cast(Comparator.naturalOrder());
    List<Tuple2<Object, Long>> expected = new ArrayList<>(pairs);
    expected.sort(
        Comparator.comparing(Tuple2::_1, order.ascending() ? ascending : ascending.reversed()));
    try (TestDriver test = new TestDriver(folder, "local[2]", "spindle.memory.pool", pool)) {
      RDD<Tuple2<Object, Long>> input = test.of(pairs, 5);
      List<Tuple2<Object, Long>> sorted =
          test.collect(Pairs.sort(input, RangeBounds.sample(test.driver, input, 3, order), order));

      // By value, because each is unique and a tuple holding NaN is not equal to its copy.
      assertThat(sorted.stream().map(Tuple2::_2).toList())
          .isEqualTo(expected.stream().map(Tuple2::_2).toList());
      assertThat(test.files("spill")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4_096, 4_097, 8_192, 30_001})
  void comparatorSortIsStableAcrossItsRuns(int count) {
    Random random = new Random(count);
    List<Tuple2<Integer, Integer>> pairs =
        IntStream.range(0, count)
            .mapToObj(n -> new Tuple2<>(n % 97 == 0 ? null : (Integer) random.nextInt(5_000), n))
            .toList();
    Comparator<Integer> byTens =
        Comparator.nullsFirst((Comparator<Integer> & Serializable) (a, b) -> a / 10 - b / 10);
    KeyOrder order = new KeyOrder(byTens, count % 2 == 0);
    List<Tuple2<Integer, Integer>> expected = new ArrayList<>(pairs);
    expected.sort(Comparator.comparing(Tuple2::_1, order.ascending() ? byTens : byTens.reversed()));
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<Tuple2<Integer, Integer>> input = test.of(pairs, 3);

      assertThat(
              test.collect(
                  Pairs.sort(input, RangeBounds.sample(test.driver, input, 1, order), order)))
          .isEqualTo(expected);
    }
  }

  @Test
  void combinerMayChangeItsClassOrBecomeNull() {
    List<Tuple2<Object, Object>> pairs =
        List.of(
            new Tuple2<>("a", 1L),
            new Tuple2<>("b", 2L),
            new Tuple2<>("b", 3),
            new Tuple2<>("c", 0.5),
            new Tuple2<>("c", null));
    try (TestDriver test = new TestDriver(folder, "local")) {
      assertThat(
              test.collect(
                  Pairs.combine(
                      test.of(pairs, 1),
                      new ByHash(1),
                      Aggregation.reducing((first, last) -> last),
                      true)))
          .map(
              pair ->
                  pair._1()
                      + "="
                      + pair._2()
                      + (pair._2() == null ? "" : pair._2().getClass().getSimpleName()))
          .containsExactly("a=1Long", "b=3Integer", "c=null");
    }
  }

  @Test
  void mapTaskThatStopsCombiningLosesNothing() {
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<Tuple2<Integer, Long>> pairs =
          test.range(1_500_000, 1).map(n -> new Tuple2<>(n % 100_000, 1L));
      RDD<Tuple2<Integer, Long>> counts =
          Pairs.combine(pairs, new ByHash(2), Aggregation.reducing(Long::sum), true);

      assertThat(test.count(counts)).isEqualTo(100_000);
      assertThat(test.count(counts.filter(count -> count._2() != 15))).isZero();
    }
  }

  @Test
  void keyLargerThanMemoryIsIteratedTwiceFromDiskAndCanBeCached() {
    try (TestDriver test = new TestDriver(folder, "local[2]", "spindle.memory.pool", "2m")) {
      RDD<Tuple2<String, Iterable<Integer>>> groups =
          Pairs.group(
              test.range(600_000, 3).map(n -> new Tuple2<>(n % 100 == 0 ? "cold" + n : "hot", n)),
              new ByHash(1));
      RDD<Tuple2<String, Iterable<Integer>>> hot = groups.filter(group -> group._1().equals("hot"));
      RDD<String> described =
          hot.map(
              group ->
                  (group._2() instanceof List)
                      + " "
                      + toList(group._2()).size()
                      + " "
                      + toList(group._2()).get(99));

      assertThat(test.collect(described)).containsExactly("false 594000 101");
      assertThat(test.files("spill")).isEmpty();
      assertThat(test.count(groups)).isEqualTo(6_001);
      assertThat(toList(test.collect(hot).get(0)._2())).hasSize(594_000);
      test.driver.storage().persist(hot, StorageLevel.MEMORY);
      assertThat(test.collect(described))
          .isEqualTo(test.collect(described))
          .containsExactly("false 594000 101");
    }
  }

  @Test
  void cachedGroupOnDiskIsNotChargedForTheTaskThatMadeIt() {
    try (TestDriver test = new TestDriver(folder, "local", "spindle.memory.pool", "2m")) {
      RDD<Long> sizes =
          Pairs.group(test.range(300_000, 1).map(n -> new Tuple2<>("hot", n)), new ByHash(1))
              .map(group -> SizeEstimator.estimate(group._2()));

      assertThat(test.collect(sizes)).containsExactly(0L);
    }
  }

  @Test
  void groupLargerThanMemoryStaysOnDiskThroughAJoin() {
    ByHash one = new ByHash(1);
    try (TestDriver test = new TestDriver(folder, "local", "spindle.memory.pool", "2m")) {
      RDD<Tuple2<Integer, Iterable<Integer>>> groups =
          Pairs.group(test.range(600_001, 2).map(n -> new Tuple2<>(Math.min(n, 1), n)), one);
      RDD<String> described =
          Pairs.cogroup(List.of(groups, test.of(List.of(new Tuple2<>(1, "x")), 1)), one)
              .map(
                  row -> {
                    Iterable<?> group = (Iterable<?>) row._2()[0].iterator().next();
                    return (group instanceof List) + " " + toList(group).size() + " " + row._2()[1];
                  });

      assertThat(test.collect(described))
          .containsExactlyInAnyOrder("true 1 []", "false 600000 [x]");
    }
  }

  @Test
  void operatorGivesUpItsMemoryToALaterOneAndNoneLeaks() {
    ByHash one = new ByHash(1);
    try (TestDriver test = new TestDriver(folder, "local", "spindle.memory.pool", "8m")) {
      RDD<Tuple2<Integer, Integer>> sorted =
          Pairs.sort(
              test.range(110_000, 2).map(n -> new Tuple2<>(n, n)), one, new KeyOrder(null, false));
      RDD<Tuple2<Integer, Iterable<Integer>>> groups =
          Pairs.group(sorted.filter(pair -> pair._1() % 3 == 0), one);
      RDD<Tuple2<Integer, Long>> sums =
          Pairs.combine(
              groups.map(
                  group -> new Tuple2<>(group._1(), (long) group._2().iterator().next()), true),
              one,
              Aggregation.reducing(Long::sum),
              true);
      List<String> seen =
          test.driver.runJob(
              sums,
              (records, task) -> {
                String before = task.memory().holders().toString().replaceAll(" [0-9.]+ .iB", "");
                String first = String.valueOf(records.next());
                long total = records.fold(0L, (sum, pair) -> sum + pair._2());
                return before
                    + first
                    + total
                    + task.memory().holders()
                    + (task.metrics().get(Metric.SPILLED_BYTES) > 0);
              });

      // The order shows that the grouping did not spill, so the sort did.
      assertThat(seen)
          .containsExactly(
              "[combine](109998,109998)"
                  + LongStream.range(0, 109_998).filter(n -> n % 3 == 0).sum()
                  + "[]true");
    }
  }

  @Test
  void rangesAreEvenWhenOnePartitionHoldsNearlyAll() {
    KeyOrder order = new KeyOrder(null, true);
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<Tuple2<Integer, Integer>> skewed =
          test.driver
              .lineage()
              .union(List.of(test.range(100_000, 1), test.range(10, 400)))
              .map(n -> new Tuple2<>(n, n));
      ByRange ranges = RangeBounds.sample(test.driver, skewed, 10, order);

      assertThat(
              test.driver.runJob(
                  Pairs.partition(skewed, ranges), (records, task) -> records.count()))
          .hasSize(10)
          .allSatisfy(count -> assertThat(count).isBetween(7_500L, 12_500L));
      assertThat(
              RangeBounds.sample(test.driver, skewed.filter(pair -> false), 10, order)
                  .numPartitions())
          .isEqualTo(1);
      assertThat(ranges)
          .isEqualTo(RangeBounds.sample(test.driver, skewed, 10, order))
          .isNotEqualTo(new ByRange(ranges.bounds(), new KeyOrder(null, false)));
    }
  }
}
