package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.storage.StorageLevel;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Data that is larger than a real, small heap, in shapes that sampling and averages misjudge. */
class AwkwardShapesTest {
  private static final int MIB = 1 << 20;
  private static final KeyOrder ASCENDING = new KeyOrder(null, true);

  private static SmallJvm jvm;

  @SuppressWarnings("ImmutableEnumChecker") // The jobs hold no state.
  enum Shape {
    LARGE_VALUES_COMBINED(
        150, test -> reduced(test, test.range(150, 1).map(n -> new Tuple2<>(n, new byte[MIB])))),
    LARGE_COMBINERS_OF_SMALL_VALUES(150, AwkwardShapesTest::largeCombiners),
    RARE_LARGE_VALUES_COMBINED(300_000, test -> reduced(test, rarelyLarge(test))),
    LATE_LARGE_VALUES_COMBINED(
        151,
        test ->
            reduced(
                test,
                test.range(300_150, 1)
                    .map(
                        n ->
                            n < 300_000
                                ? new Tuple2<>(0, new byte[4])
                                : new Tuple2<>(n, new byte[MIB])))),
    RARE_LARGE_RECORDS_CACHED(300_000, test -> cached(test, rarelyLarge(test))),
    LATE_LARGE_RECORDS_CACHED(
        300_150,
        test -> cached(test, test.range(300_150, 1).map(n -> new byte[n < 300_000 ? 4 : MIB]))),
    LARGE_RECORDS_SORTED(100, AwkwardShapesTest::largeRecordsSorted),
    RECORDS_OF_A_SIXTH_OF_THE_HEAP_CACHED_ON_DISK(3, AwkwardShapesTest::largeRecordsOnDisk),
    DISTINCT_KEYS_GROUPED_BESIDE_THE_PROGRAMS_OWN_DATA(
        2_000_000, AwkwardShapesTest::groupedInAFullHeap),
    LARGE_KEYS_SAMPLED(4, AwkwardShapesTest::largeKeysSampled),
    MANY_REDUCERS_IN_ONE_TASK(400, AwkwardShapesTest::coalesced),
    CACHE_OPENED_FOR_EACH_RECORD(3_000_000, AwkwardShapesTest::cartesian),
    HOT_KEY_THAT_COMPRESSES_WELL(4_000_000, AwkwardShapesTest::hotKey),
    PARTITION_OF_OVER_TWO_GIBIBYTES(2_100L * 2_099 / 2, AwkwardShapesTest::hugePartition);

    final long expected;
    final ToLongFunction<TestDriver> job;

    Shape(long expected, ToLongFunction<TestDriver> job) {
      this.expected = expected;
      this.job = job;
    }
  }

  /** The other JVM, which prints how each job ended. */
  public static void main(String[] args) {
    for (Shape shape : Shape.values()) {
      // Compression would keep the offsets of the largest shuffle small.
      String compress = String.valueOf(shape != Shape.PARTITION_OF_OVER_TWO_GIBIBYTES);
      try (TestDriver test =
          new TestDriver(Path.of(args[0]), "local", "spark.shuffle.compress", compress)) {
        System.out.println(shape + ": " + shape.job.applyAsLong(test));
      } catch (JobFailedException e) {
        System.out.println(shape + ": " + e);
      }
    }
  }

  private static RDD<Tuple2<Integer, byte[]>> rarelyLarge(TestDriver test) {
    return test.range(300_000, 1).map(n -> new Tuple2<>(n, new byte[n % 2_000 == 1_999 ? MIB : 4]));
  }

  private static long reduced(TestDriver test, RDD<Tuple2<Integer, byte[]>> pairs) {
    return test.count(
        Pairs.combine(pairs, new ByHash(1), Aggregation.reducing((first, last) -> first), true));
  }

  private static long cached(TestDriver test, RDD<?> records) {
    test.driver.storage().persist(records, StorageLevel.MEMORY);
    return test.count(records);
  }

  private static long largeCombiners(TestDriver test) {
    Aggregation<Integer, byte[]> sketch =
        new Aggregation<>(value -> new byte[MIB], (bits, value) -> bits, (bits, more) -> bits);
    return test.count(
        Pairs.combine(
            test.range(150, 1).map(n -> new Tuple2<>(n, n)), new ByHash(1), sketch, true));
  }

  private static long largeRecordsSorted(TestDriver test) {
    RDD<Tuple2<Integer, byte[]>> pairs =
        test.range(100, 1).map(n -> new Tuple2<>(n * 37 % 100, new byte[7 * MIB]));
    return test.count(Pairs.sort(pairs, new ByHash(1), ASCENDING));
  }

  private static long largeRecordsOnDisk(TestDriver test) {
    RDD<byte[]> records = test.range(3, 1).map(n -> new byte[16 * MIB]);
    test.driver.storage().persist(records, StorageLevel.DISK);
    return test.count(records);
  }

  /** All of a table's arrays double at once, which must be foreseen. */
  private static long groupedInAFullHeap(TestDriver test) {
    byte[] own = new byte[20 * MIB];
    try {
      return test.count(
          Pairs.group(test.range(2_000_000, 1).map(n -> new Tuple2<>(n, n)), new ByHash(1)));
    } finally {
      Reference.reachabilityFence(own);
    }
  }

  private static long largeKeysSampled(TestDriver test) {
    RDD<Tuple2<String, Integer>> pairs =
        test.range(2_000, 1).map(n -> new Tuple2<>(n + "x".repeat(60_000), n));
    return RangeBounds.sample(test.driver, pairs, 4, ASCENDING).numPartitions();
  }

  private static long coalesced(TestDriver test) {
    RDD<Tuple2<Integer, byte[]>> pairs =
        test.range(400, 1).map(n -> new Tuple2<>(n, new byte[400_000]));
    return test.count(Pairs.partition(pairs, new ByHash(400)).coalesce(1));
  }

  private static long cartesian(TestDriver test) {
    RDD<Integer> one = test.range(1, 1);
    test.driver.storage().persist(one, StorageLevel.MEMORY);
    return test.count(test.range(3_000_000, 1).cartesian(one));
  }

  private static long hotKey(TestDriver test) {
    RDD<Tuple2<String, String>> pairs =
        test.range(4_000_000, 1).map(n -> new Tuple2<>("hot", "same"));
    return test.count(
        Pairs.group(pairs, new ByHash(1)).flatMap(group -> group._2().iterator(), false));
  }

  /** The second reducer's pages all lie beyond 2 GiB in the map's file. */
  private static long hugePartition(TestDriver test) {
    RDD<Tuple2<Integer, Tuple2<Long, byte[]>>> pairs =
        test.range(2_100, 1)
            .map(n -> new Tuple2<>(n / 2_090, new Tuple2<>((long) n, new byte[MIB])));
    test.driver.storage().persist(pairs, StorageLevel.DISK);
    List<Long> numbers =
        test.collect(Pairs.partition(pairs, new ByHash(2)).map(pair -> pair._2()._1()));
    return numbers.stream().mapToLong(Long::longValue).sum();
  }

  @BeforeAll
  static void runAll(@TempDir Path folder) throws Exception {
    jvm =
        SmallJvm.run(
            AwkwardShapesTest.class, folder, "", "-XX:+UseParallelGC", "-Dlog4j2.level=WARN");
  }

  @ParameterizedTest
  @EnumSource(Shape.class)
  void jobFinishes(Shape shape) {
    assertThat(jvm.output()).contains(shape + ": " + shape.expected);
  }

  @Test
  void skewedPartitionIsReportedWithItsKey() {
    assertThat(String.join("", jvm.output()) + jvm.log())
        .containsOnlyOnce("Partition 0 of stage")
        .contains("skewed: key hot");
  }
}
