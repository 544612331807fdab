package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.storage.StorageLevel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Whole jobs keep every row exactly once when shuffle files vanish and their maps run again. */
class RecomputationTest {
  private static final int ROWS = 6_000;
  private static final int PARTS = 6;
  private static final List<Integer> ALL_ROWS = IntStream.range(0, ROWS).boxed().toList();

  /** What the first task of a sabotaged step's last partition does. Tasks share this JVM. */
  private static final AtomicReference<Runnable> SABOTAGE = new AtomicReference<>();

  private static final CountDownLatch BOTH_RUN = new CountDownLatch(2);

  @TempDir Path folder;
  private TestDriver test;

  @BeforeEach
  void start() {
    test = new TestDriver(folder, "local[2,4]");
  }

  @AfterEach
  void stop() {
    test.close();
    assertThat(SABOTAGE.getAndSet(null)).as("sabotage that never happened").isNull();
  }

  private static <T> RDD<T> shuffleBy(RDD<T> rows, Mapper<T, Integer> key) {
    return Pairs.partition(rows.map(row -> new Tuple2<>(key.call(row), row)), new ByHash(PARTS))
        .map(Tuple2::_2);
  }

  private static RDD<Integer> scatter(RDD<Integer> rows) {
    return shuffleBy(rows, row -> ThreadLocalRandom.current().nextInt());
  }

  private static RDD<Tuple2<Integer, Integer>> numberWithinPartitions(RDD<Integer> rows) {
    return rows.transform(
        (partition, records, task) -> {
          AtomicInteger position = new AtomicInteger();
          return records.map(
              row -> new Tuple2<>(position.getAndIncrement() * PARTS + partition, row));
        },
        false);
  }

  private static RDD<Integer> dealRoundRobin(RDD<Integer> rows) {
    return shuffleBy(numberWithinPartitions(rows), numbered -> numbered._1() / PARTS)
        .map(Tuple2::_2);
  }

  /** Deletes the newest data file of each shuffle. */
  private void loseAFileOf(int... shuffleIds) {
    for (int shuffleId : shuffleIds) {
      Path newest =
          test.files(".data").stream()
              .filter(file -> file.getParent().endsWith("shuffle-" + shuffleId))
              .max(
                  Comparator.comparingLong(
                      file -> Long.parseLong(file.getFileName().toString().replace(".data", ""))))
              .orElseThrow();
      assertThat(newest.toFile().delete()).isTrue();
    }
  }

  /** Loses the files when most partitions are done and the last has not begun to read. */
  private <T> RDD<T> losingMidway(RDD<T> rows, int... shuffleIds) {
    return sabotaged(rows, () -> loseAFileOf(shuffleIds));
  }

  private <T> RDD<T> sabotaged(RDD<T> rows, Runnable harm) {
    SABOTAGE.set(harm);
    RDD<Integer> trigger =
        test.range(PARTS, PARTS)
            .map(
                partition -> {
                  Runnable sabotage = partition == PARTS - 1 ? SABOTAGE.getAndSet(null) : null;
                  if (sabotage != null) {
                    sabotage.run();
                  }
                  return partition;
                })
            .transform(
                (partition, records, task) -> Cursor.of(List.of((int) records.count()).iterator()),
                false);
    return trigger.zipPartitions(rows, (first, second) -> second);
  }

  private static Tuple2<Boolean, Integer> toss(int row) {
    return new Tuple2<>(ThreadLocalRandom.current().nextBoolean(), row);
  }

  private int mapRuns() {
    return test.files(".index").size();
  }

  @Test
  void randomKeysLoseAndDoubleNoRow() {
    RDD<Integer> rows = losingMidway(scatter(test.range(ROWS, PARTS)), 0);

    assertThat(test.collect(rows).stream().sorted()).isEqualTo(ALL_ROWS);
    assertThat(mapRuns()).isGreaterThan(PARTS);
  }

  @Test
  void roundRobinAfterAShuffleDealsTheSameWayAgain() {
    RDD<Integer> dealt = dealRoundRobin(shuffleBy(test.range(ROWS, PARTS), row -> row / 7));
    List<Integer> healthy = test.collect(dealt);

    assertThat(test.collect(losingMidway(dealt, 0, 1))).isEqualTo(healthy);
    assertThat(mapRuns()).isEqualTo(2 * PARTS + 2);
  }

  @Test
  void roundRobinAfterRandomKeysLosesAndDoublesNoRow() {
    RDD<Integer> rows = losingMidway(dealRoundRobin(scatter(test.range(ROWS, PARTS))), 0, 1);

    assertThat(test.collect(rows).stream().sorted()).isEqualTo(ALL_ROWS);
    assertThat(mapRuns()).isGreaterThanOrEqualTo(3 * PARTS + 1);
  }

  @Test
  void shuffleOfAFinishedJobIsRedoneWhenItsRandomInputChanges() {
    RDD<Tuple2<Integer, Integer>> numbered =
        numberWithinPartitions(scatter(test.range(ROWS, PARTS)));
    RDD<Tuple2<Integer, Integer>> reshuffled = shuffleBy(numbered, Tuple2::_2);
    test.count(reshuffled);
    loseAFileOf(0);

    List<Tuple2<Integer, Integer>> both =
        test.collect(test.driver.lineage().union(List.of(reshuffled, numbered)));

    assertThat(both).hasSize(2 * ROWS);
    assertThat(new HashSet<>(both)).hasSize(ROWS);
  }

  @Test
  void seededSplitsAfterAShuffleStayDisjoint() {
    RDD<Tuple2<Boolean, Integer>> drawn =
        shuffleBy(test.range(ROWS, PARTS), row -> row / 7)
            .transform(
                (partition, records, task) -> {
                  SplittableRandom random = new SplittableRandom(42 + partition);
                  return records.map(row -> new Tuple2<>(random.nextBoolean(), row));
                },
                false);
    List<Integer> heads = test.collect(drawn.filter(Tuple2::_1).map(Tuple2::_2));
    loseAFileOf(0);

    List<Integer> tails = test.collect(drawn.filter(draw -> !draw._1()).map(Tuple2::_2));

    assertThat(Stream.concat(heads.stream(), tails.stream()).sorted()).isEqualTo(ALL_ROWS);
  }

  @Test
  void indicesAfterAShuffleAreTheSameAgain() {
    RDD<Tuple2<Integer, Integer>> numbered =
        numberWithinPartitions(shuffleBy(test.range(ROWS, PARTS), row -> row / 7));
    List<Tuple2<Integer, Integer>> healthy = test.collect(numbered);

    assertThat(test.collect(losingMidway(numbered, 0))).isEqualTo(healthy);
  }

  @Test
  void indicesAfterRandomKeysStayUnique() {
    List<Tuple2<Integer, Integer>> numbered =
        test.collect(losingMidway(numberWithinPartitions(scatter(test.range(ROWS, PARTS))), 0));

    assertThat(numbered.stream().map(Tuple2::_1)).doesNotHaveDuplicates();
    assertThat(numbered.stream().map(Tuple2::_2).sorted()).isEqualTo(ALL_ROWS);
  }

  @Test
  void randomKeysWhoseCacheIsGoneTooLoseAndDoubleNoRow() {
    RDD<Tuple2<Integer, Integer>> keyed =
        test.range(ROWS, PARTS)
            .map(row -> new Tuple2<>(ThreadLocalRandom.current().nextInt(), row));
    test.driver.storage().persist(keyed, StorageLevel.MEMORY);
    RDD<Integer> rows = Pairs.partition(keyed, new ByHash(PARTS)).map(Tuple2::_2);
    test.count(rows);
    test.driver.storage().unpersist(keyed);

    assertThat(test.collect(losingMidway(rows, 0)).stream().sorted()).isEqualTo(ALL_ROWS);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void halvesOfARandomCacheStayDisjointWhenItIsLostBetweenThem(boolean inOneStage) {
    RDD<Tuple2<Boolean, Integer>> drawn = test.range(ROWS, PARTS).map(RecomputationTest::toss);
    test.driver.storage().persist(drawn, StorageLevel.DISK);
    test.count(drawn);
    RDD<Integer> heads = drawn.filter(Tuple2::_1).map(Tuple2::_2);
    RDD<Integer> tails = drawn.filter(draw -> !draw._1()).map(Tuple2::_2);
    if (!inOneStage) {
      heads = shuffleBy(heads, row -> row);
    }
    RDD<Integer> tailsAfterLoss =
        sabotaged(tails, () -> test.files("cache").forEach(file -> file.toFile().delete()));

    List<Integer> both = test.collect(test.driver.lineage().union(List.of(heads, tailsAfterLoss)));

    assertThat(both.stream().sorted()).isEqualTo(ALL_ROWS);
  }

  @Test
  void tasksThatFillARandomCacheAtOnceAgreeOnItsRows() {
    RDD<Tuple2<Boolean, Integer>> drawn = test.range(ROWS, 1).map(RecomputationTest::toss);
    test.driver.storage().persist(drawn, StorageLevel.MEMORY);
    RDD<Tuple2<Boolean, Integer>> inStep =
        test.range(1, 1)
            .transform(
                (partition, records, task) -> {
                  BOTH_RUN.countDown();
                  BOTH_RUN.await();
                  return records;
                },
                false)
            .zipPartitions(drawn, (first, second) -> second);

    List<Tuple2<Boolean, Integer>> twice =
        test.collect(test.driver.lineage().union(List.of(inStep, inStep)));

    assertThat(twice.subList(0, ROWS)).isEqualTo(twice.subList(ROWS, 2 * ROWS));
  }

  @Test
  void iterationWithDoubleSumsEndsWithTheSameBitsAndRerunsOnlyWhatWasLost() {
    int rounds = 8;
    RDD<Tuple2<Integer, Double>> ranks =
        test.range(ROWS, PARTS).map(page -> new Tuple2<>(page, 1.0 / (page + 1)));
    for (int round = 0; round < rounds; round++) {
      RDD<Tuple2<Integer, Double>> shares =
          ranks.flatMap(
              rank ->
                  IntStream.of(3, 7, 11)
                      .mapToObj(link -> new Tuple2<>((rank._1() * link + 1) % 997, rank._2() / 3))
                      .iterator(),
              false);
      ranks =
          Pairs.combine(shares, new ByHash(PARTS), Aggregation.<Double>reducing(Double::sum), true);
    }
    List<Tuple2<Integer, Double>> healthy = test.collect(ranks);

    assertThat(test.collect(losingMidway(ranks, IntStream.range(0, rounds).toArray())))
        .isEqualTo(healthy);
    assertThat(mapRuns()).isEqualTo(rounds * (PARTS + 1));
  }
}
