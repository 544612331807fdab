package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.partition.KeyOrder;
import dev.spindle.core.partition.KeyPartitioner;
import dev.spindle.core.pipeline.Cursor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scala.Tuple2;

/** Damaged shuffle files are noticed and recomputed, and no file outlives its use. */
class ShuffleFilesTest {
  @TempDir Path folder;

  enum Damage {
    DELETED,
    EMPTIED,
    CUT_SHORT,
    FIRST_BYTE_FLIPPED,
    MIDDLE_BYTE_FLIPPED,
    ZEROED
  }

  static Stream<Object[]> damages() {
    return Stream.of(".data", ".index")
        .flatMap(file -> Arrays.stream(Damage.values()).map(damage -> new Object[] {file, damage}));
  }

  private static RDD<Tuple2<Integer, String>> shuffled(TestDriver test) {
    return Pairs.partition(
        test.range(30_000, 3).map(n -> new Tuple2<>(n, "value that compresses well " + n % 3)),
        new ByHash(2));
  }

  private static void damage(Path file, Damage damage) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case DELETED -> Files.delete(file);
      case EMPTIED -> Files.write(file, new byte[0]);
      case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
      case ZEROED -> Files.write(file, new byte[bytes.length]);
      case FIRST_BYTE_FLIPPED, MIDDLE_BYTE_FLIPPED -> {
        bytes[damage == Damage.FIRST_BYTE_FLIPPED ? 0 : bytes.length / 2 + 7] ^= 1;
        Files.write(file, bytes);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("damages")
  void damagedMapOutputIsRecomputedAlone(String kind, Damage damage) throws IOException {
    try (TestDriver test = new TestDriver(folder, "local", "spark.shuffle.compress", "true")) {
      RDD<Tuple2<Integer, String>> pairs = shuffled(test);
      List<Tuple2<Integer, String>> healthy = test.collect(pairs);
      List<Path> before = test.files(kind);
      damage(before.get(1), damage);

      assertThat(test.collect(pairs)).hasSize(30_000).isEqualTo(healthy);
      assertThat(test.files(kind)).filteredOn(file -> !before.contains(file)).hasSize(1);
    }
  }

  /** The last row of reducers is a short one, and some blocks are empty. */
  private static RDD<Tuple2<Integer, Integer>> wide(TestDriver test) {
    return Pairs.partition(
        test.range(4_000, 40).map(n -> new Tuple2<>(n % 131, n)), new ByHash(131));
  }

  @ParameterizedTest
  @MethodSource("damages")
  void damageAmongManySmallBlocksIsRecomputedAlone(String kind, Damage damage) throws IOException {
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<Tuple2<Integer, Integer>> pairs = wide(test);
      test.driver.runJob(pairs, new int[] {0}, (records, task) -> 0);
      List<Path> before = test.files(kind);
      damage(before.get(1), damage);

      assertThat(test.collect(pairs))
          .isEqualTo(
              IntStream.range(0, 4_000)
                  .mapToObj(n -> new Tuple2<>(n % 131, n))
                  .sorted(Comparator.comparing(Tuple2::_1))
                  .toList());
      assertThat(test.files(kind)).filteredOn(file -> !before.contains(file)).hasSize(1);
    }
  }

  @Test
  void smallBlocksOfNeighbouringReducersAreReadTogether() throws IOException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Tuple2<Integer, Integer>> pairs = wide(test);
      test.driver.collect(pairs, new int[] {0});
      for (Path data : test.files(".data")) {
        Files.delete(data);
      }

      assertThat(test.driver.collect(pairs, new int[] {1})).hasSize(31);
      assertThat(test.files(".data")).isEmpty();
    }
  }

  @Test
  void oneLargeMapAmongManySmallOnesIsReadInItsPlace() {
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<Tuple2<Integer, String>> pairs =
          test.range(400, 40).map(n -> new Tuple2<>(n % 8, n / 10 == 20 ? noise(n) : "n" + n));

      assertThat(test.collect(Pairs.partition(pairs, new ByHash(8))))
          .isEqualTo(
              test.collect(pairs).stream().sorted(Comparator.comparing(Tuple2::_1)).toList());
    }
  }

  private static String noise(int seed) {
    return new SplittableRandom(seed)
        .ints(200_000, '!', '~')
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  @Test
  void failedFetchThatUserCodeCatchesStillRecomputes() throws IOException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Tuple2<Integer, String>> pairs = shuffled(test);
      test.count(pairs);
      Files.delete(test.files(".data").get(2));
      List<Long> counts =
          test.driver.runJob(
              pairs,
              (records, task) -> {
                try {
                  return records.count();
                } catch (RuntimeException e) {
                  return -1L;
                }
              });

      assertThat(counts).containsExactly(15_000L, 15_000L);
    }
  }

  @Test
  void smallestBlockAmongEmptyOnesIsReadAndItsLossNoticed() throws IOException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Tuple2<Integer, Integer>> pairs =
          Pairs.partition(test.range(1, 3).map(n -> new Tuple2<>(77, n)), new ByHash(2_500));
      int[] neighbours = {76, 77, 78};
      assertThat(test.driver.collect(pairs, neighbours)).containsExactly(new Tuple2<>(77, 0));

      for (Path data : test.files(".data")) {
        Files.write(data, new byte[0]);
      }
      assertThat(test.driver.collect(pairs, neighbours)).containsExactly(new Tuple2<>(77, 0));
    }
  }

  @Test
  void attemptsOfOneMapNeverShareAFile() {
    try (TestDriver test = new TestDriver(folder, "local[1,2]")) {
      RDD<Tuple2<Integer, Integer>> differingByAttempt =
          test.range(1, 1)
              .transform(
                  (partition, records, task) -> {
                    // The first attempt fails only after it has written both of its files.
                    task.listeners().closeAtEnd(() -> Objects.checkIndex(0, task.attemptNumber()));
                    int count = 1_000 / (1 + task.attemptNumber());
                    return Cursor.of(
                        IntStream.range(0, count).mapToObj(n -> new Tuple2<>(n, count)).iterator());
                  },
                  false);
      RDD<Tuple2<Integer, Integer>> pairs = Pairs.partition(differingByAttempt, new ByHash(3));

      assertThat(test.collect(pairs.map(Tuple2::_2))).hasSize(500).containsOnly(500);
      assertThat(test.files(".data")).hasSize(1);
      test.keep(pairs);
    }
  }

  @Test
  void reducersThatReadOneFileAtOnceEachGetTheirOwnPairs() {
    try (TestDriver test =
        new TestDriver(folder, "local[8]", "spindle.memory.pool", TestDriver.TINY_POOL)) {
      RDD<Tuple2<Integer, Integer>> pairs =
          Pairs.partition(test.range(320_000, 1).map(n -> new Tuple2<>(n, n)), new ByHash(16));

      List<Long> ownPairs =
          test.driver.runJob(
              pairs,
              (records, task) ->
                  records.filter(pair -> pair._2() % 16 == task.partition()).count());

      assertThat(ownPairs).hasSize(16).containsOnly(20_000L);
      assertThat(test.count(pairs)).isEqualTo(320_000);
    }
  }

  @Test
  void spillsOfDifferentClassesAndCompressionAreMerged() {
    try (TestDriver test =
        new TestDriver(
            folder,
            "local",
            "spindle.memory.pool",
            TestDriver.TINY_POOL,
            "spark.shuffle.compress",
            "true")) {
      RDD<Tuple2<Integer, Object>> pairs =
          test.range(40_000, 1)
              .map(
                  n ->
                      new Tuple2<>(
                          n * 7 % 40_000,
                          switch (n / 10_000) {
                            case 0 -> "compresses well ".repeat(4);
                            case 1 -> new SplittableRandom(n).nextLong();
                            case 2 -> Damage.values()[n % 3];
                            default -> List.of(n);
                          }));
      List<Tuple2<Integer, Object>> expected = test.collect(pairs);
      expected.sort(Comparator.comparing(Tuple2::_1));

      assertThat(test.collect(Pairs.sort(pairs, new ByHash(1), new KeyOrder(null, true))))
          .isEqualTo(expected);
    }
  }

  @Test
  void pagesThatShrinkAreCompressed() throws IOException {
    Map<String, Long> sizes = new HashMap<>();
    for (String compress : List.of("true", "false")) {
      try (TestDriver test = new TestDriver(folder, "local", "spark.shuffle.compress", compress)) {
        RDD<Tuple2<Integer, String>> pairs = shuffled(test);
        test.count(pairs);
        sizes.put(compress, Files.size(test.files(".data").get(0)));
        test.keep(pairs);
      }
    }
    assertThat(sizes.get("true")).isLessThan(sizes.get("false") / 2);
  }

  @Test
  void mapTaskThatFailsMidwayLeavesNoFile() {
    try (TestDriver test =
        new TestDriver(folder, "local", "spindle.memory.pool", TestDriver.TINY_POOL)) {
      RDD<Tuple2<Integer, Integer>> failing =
          test.range(200_000, 1).map(n -> new Tuple2<>(n, 1 / (199_999 - n)));

      assertThatThrownBy(() -> test.count(Pairs.partition(failing, new ByHash(4))))
          .hasCauseInstanceOf(ArithmeticException.class);
      assertThat(test.files("")).isEmpty();
    }
  }

  @Test
  void taskThatStopsReadingEarlyLeavesNoSpill() {
    KeyOrder order = new KeyOrder(null, false);
    try (TestDriver test =
        new TestDriver(folder, "local", "spindle.memory.pool", TestDriver.TINY_POOL)) {
      RDD<Tuple2<Integer, Integer>> sorted =
          Pairs.sort(test.range(200_000, 4).map(n -> new Tuple2<>(n, n)), new ByHash(1), order);
      List<String> firstAndSpill =
          test.driver.runJob(
              sorted,
              (records, task) ->
                  records.next() + " " + (task.metrics().get(Metric.SPILLED_BYTES) > 0));

      assertThat(firstAndSpill).containsExactly("(199999,199999) true");
      assertThat(test.files("spill")).isEmpty();
    }
  }

  @Test
  void shuffleIsDeletedOnceUnreachableAndAllIsGoneAfterClose() throws InterruptedException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Tuple2<Integer, String>> kept = shuffled(test);
      test.count(kept);
      test.count(shuffled(test));
      while (test.files(".data").size() > 3) {
        System.gc();
        Thread.sleep(10);
      }
      assertThat(test.files(".data"))
          .hasSize(3)
          .allMatch(file -> file.getParent().endsWith("shuffle-0"));
      test.keep(kept);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void partitionerThatLeavesItsRangeIsNamed() {
    record Broken(int numPartitions) implements KeyPartitioner {
      @Override
      public int getPartition(Object key) {
        return -1;
      }
    }
    try (TestDriver test = new TestDriver(folder, "local")) {
      assertThatThrownBy(
              () ->
                  test.count(
                      Pairs.partition(test.of(List.of(new Tuple2<>(1, 1)), 1), new Broken(2))))
          .hasMessageContaining("A partitioner returned -1 for a key, but has 2 partitions");
    }
  }
}
