package dev.spindle.executor.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.shuffle.Aggregation;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.executor.launch.UserJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Whole jobs on two executor processes, with the faults that only real processes have. */
class JobsAcrossProcessesTest {
  private static final int NUMBERS = 200_000;
  private static final int KEYS = 50_000;
  private static final int PARTITIONS = 6;

  @TempDir static Path localDir;
  @TempDir static Path jarFolder;
  private static Driver driver;

  @TempDir Path markers;

  enum Damage {
    DELETE_DATA,
    DELETE_INDEX,
    FLIP_A_BIT,
    TRUNCATE
  }

  @BeforeAll
  static void start() throws IOException {
    Path jar =
        UserJar.build(
            jarFolder,
            Map.of(
                "com/google/common/base/Preconditions.java",
                "package com.google.common.base; public class Preconditions { public static String whose() { return \"the user's\"; } }"));
    driver =
        Driver.start(
            new Settings(
                Map.of(
                    "spark.master",
                    "local-cluster[2,1,256]",
                    "spark.local.dir",
                    localDir.toString(),
                    "spark.jars",
                    jar.toString(),
                    "spark.executor.maxNumFailures",
                    "100",
                    "spark.memory.offHeap.enabled",
                    "true",
                    "spark.memory.offHeap.size",
                    "16m",
                    "spark.driver.maxResultSize",
                    "64m",
                    "spindle.memory.thrashTimeout",
                    "2s",
                    "spark.executorEnv.GREETING",
                    "hello there",
                    "spark.executor.extraJavaOptions",
                    "-XX:TieredStopAtLevel=1 -Dplace='two words'")));
  }

  @AfterAll
  static void stopAndLeaveNothing() {
    driver.close();
    assertThat(ProcessHandle.current().children()).isEmpty();
    assertThat(localDir).isEmptyDirectory();
  }

  @BeforeEach
  void awaitBothExecutors() throws InterruptedException {
    while (executorPids().size() < 2) {
      Thread.sleep(50);
    }
  }

  @Test
  void aShuffleCrossesProcesses() {
    RDD<Tuple2<Integer, Long>> sums = sumByKey(numbers());

    List<Long> remoteBytes =
        driver.runJob(
            sums,
            (records, task) -> {
              records.count();
              return task.metrics().get(Metric.SHUFFLE_REMOTE_BYTES);
            });

    assertThat(executorPids()).doesNotContain(ProcessHandle.current().pid());
    assertThat(remoteBytes).allMatch(bytes -> bytes > 0);
    assertRightSums(sums);
  }

  @Test
  void anExecutorKilledBetweenStagesCostsNoData() {
    RDD<Tuple2<Integer, Long>> sums = sumByKey(numbers());
    driver.runJob(sums, new int[] {0}, (records, task) -> records.count());

    ProcessHandle victim = ProcessHandle.of(executorPids().iterator().next()).orElseThrow();
    victim.destroyForcibly();
    victim.onExit().join();

    assertRightSums(sums);
  }

  @Test
  void executorsThatDieInBothStagesCostNoData() {
    String inMap = markers.resolve("map").toString();
    String inReduce = markers.resolve("reduce").toString();

    RDD<Integer> numbers =
        numbers().map(number -> dieOnceIf(number == NUMBERS - 10, inMap, number));
    assertRightSums(sumByKey(numbers).map(sum -> dieOnceIf(sum._1() == KEYS / 2, inReduce, sum)));

    assertThat(List.of(inMap, inReduce)).allMatch(marker -> Files.exists(Path.of(marker)));
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedShuffleFileIsComputedAgain(Damage damage) throws IOException {
    String suffix = damage == Damage.DELETE_INDEX ? ".index" : ".data";
    List<Path> earlier = shuffleFiles(suffix);
    RDD<Tuple2<Integer, Long>> sums = sumByKey(numbers());
    driver.runJob(sums, new int[] {0}, (records, task) -> records.count());
    Path file =
        shuffleFiles(suffix).stream()
            .filter(path -> !earlier.contains(path))
            .findFirst()
            .orElseThrow();

    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    switch (damage) {
      case DELETE_DATA, DELETE_INDEX -> Files.delete(file);
      case FLIP_A_BIT -> Files.write(file, bytes);
      case TRUNCATE -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    }

    assertRightSums(sums);
  }

  @Test
  void aLargeBroadcastAndALargeResultArrive() {
    byte[] value = new byte[20 << 20];
    new Random(1).nextBytes(value);
    BroadcastHandle<byte[]> broadcast = driver.storage().broadcast(value);

    List<byte[]> copies =
        driver.collect(
            driver.lineage().parallelize(List.of(1, 2), 2).map(unused -> broadcast.value()));

    assertThat(copies).hasSize(2).allMatch(copy -> Arrays.equals(copy, value));
  }

  @Test
  void aCachedPartitionIsFetchedFromThePeerThatHoldsIt() {
    RDD<UUID> random =
        driver.lineage().parallelize(List.of(1, 2, 3, 4), 4).map(unused -> UUID.randomUUID());
    driver.storage().persist(random, StorageLevel.MEMORY);
    List<UUID> first = driver.collect(random);

    assertThat(driver.collect(random.coalesce(1))).containsExactlyInAnyOrderElementsOf(first);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void losingOneHolderOfAReplicatedRddRecomputesNothing(boolean offHeap) {
    RDD<UUID> random =
        numbers()
            .map(unused -> new UUID(ThreadLocalRandom.current().nextLong(), 0))
            .filter(id -> id.hashCode() % 10 == 0);
    driver.storage().persist(random, new StorageLevel(false, true, offHeap, !offHeap, 2));
    ProcessHandle victim = ProcessHandle.of(executorPids().iterator().next()).orElseThrow();
    List<UUID> first = driver.collect(random);

    victim.destroyForcibly();
    victim.onExit().join();

    assertThat(driver.collect(random)).isEqualTo(first);
  }

  @Test
  void theDriverRefusesResultsThatTogetherExceedItsLimit() {
    RDD<byte[]> large =
        numbers().filter(number -> number % 1000 == 0).map(unused -> new byte[1 << 20]);

    assertThatThrownBy(() -> driver.collect(large))
        .hasMessageContainingAll("The results of collect", "spark.driver.maxResultSize (64.0 MiB)");
  }

  @Test
  void aDestroyedBroadcastLeavesNoFileAnywhere() throws InterruptedException {
    Set<Path> earlier = broadcastFiles();
    BroadcastHandle<byte[]> broadcast = driver.storage().broadcast(new byte[9 << 20]);
    driver.runJob(numbers(), (records, task) -> broadcast.value().length);
    assertThat(broadcastFiles())
        .filteredOn(file -> !earlier.contains(file))
        .hasSizeGreaterThanOrEqualTo(6);

    driver.storage().destroy(broadcast);

    while (!earlier.containsAll(broadcastFiles())) {
      Thread.sleep(10);
    }
  }

  @Test
  void anExecutorThatOnlyCollectsGarbageIsReplaced() {
    String marker = markers.resolve("thrash").toString();
    List<Integer> result =
        driver.collect(
            driver
                .lineage()
                .parallelize(List.of(7), 1)
                .map(
                    number -> {
                      if (isFirstTime(marker)) {
                        while (true) {
                          System.gc();
                        }
                      }
                      return number;
                    }));

    assertThat(result).containsExactly(7);
  }

  @Test
  void tasksSeeTheUsersJarsOptionsAndEnvironment() {
    List<Object> seen =
        driver.collect(
            driver
                .lineage()
                .parallelize(List.of("com.google.common.base.Preconditions"), 1)
                .flatMap(
                    name -> {
                      Class<?> guava =
                          Thread.currentThread().getContextClassLoader().loadClass(name);
                      return List.of(
                              guava.getMethod("whose").invoke(null),
                              System.getProperty("place"),
                              System.getenv("GREETING"))
                          .iterator();
                    },
                    false));

    assertThat(seen).containsExactly("the user's", "two words", "hello there");
  }

  @Test
  void aTaskThatFailsDuringShutdownIsNotReported() {
    String marker = markers.resolve("shutdown").toString();

    // Such a failure is never retried, so it would fail the job if the driver heard of it.
    List<Integer> result =
        driver.collect(
            driver
                .lineage()
                .parallelize(List.of(7), 1)
                .map(
                    number -> {
                      if (isFirstTime(marker)) {
                        beginSlowShutdown();
                        throw new SpindleException("The file system is closed.");
                      }
                      return number;
                    }));

    assertThat(result).containsExactly(7);
  }

  private static void beginSlowShutdown() {
    CompletableFuture<Void> begun = new CompletableFuture<>();
    Runnable slowHook =
        () -> {
          begun.complete(null);
          new CompletableFuture<Boolean>()
              .completeOnTimeout(true, 500, TimeUnit.MILLISECONDS)
              .join();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(slowHook));
    new Thread(() -> System.exit(143)).start();
    begun.join();
  }

  private static <T> T dieOnceIf(boolean condition, String marker, T record) throws IOException {
    if (condition && isFirstTime(marker)) {
      Runtime.getRuntime().halt(137);
    }
    return record;
  }

  private static boolean isFirstTime(String marker) throws IOException {
    return new File(marker).createNewFile();
  }

  private static Set<Long> executorPids() {
    RDD<Integer> tasks = driver.lineage().parallelize(List.of(), PARTITIONS);
    return Set.copyOf(driver.runJob(tasks, (records, task) -> ProcessHandle.current().pid()));
  }

  private static RDD<Integer> numbers() {
    return driver.lineage().parallelize(IntStream.range(0, NUMBERS).boxed().toList(), PARTITIONS);
  }

  private static RDD<Tuple2<Integer, Long>> sumByKey(RDD<Integer> numbers) {
    RDD<Tuple2<Integer, Long>> pairs =
        numbers.map(number -> new Tuple2<>(number % KEYS, (long) number));
    return Pairs.combine(pairs, new ByHash(PARTITIONS), Aggregation.reducing(Long::sum), true);
  }

  private static void assertRightSums(RDD<Tuple2<Integer, Long>> sums) {
    Map<Integer, Long> expected =
        IntStream.range(0, NUMBERS)
            .boxed()
            .collect(Collectors.toMap(number -> number % KEYS, Integer::longValue, Long::sum));
    assertThat(driver.collect(sums).stream().collect(Collectors.toMap(Tuple2::_1, Tuple2::_2)))
        .isEqualTo(expected);
  }

  private static Set<Path> broadcastFiles() {
    return filesUnder(localDir.toFile())
        .filter(file -> file.getFileName().toString().startsWith("broadcast-"))
        .collect(Collectors.toSet());
  }

  /** Lists with java.io, which does not mind that old shuffles are being deleted meanwhile. */
  private static List<Path> shuffleFiles(String suffix) {
    return filesUnder(localDir.toFile()).filter(path -> path.toString().endsWith(suffix)).toList();
  }

  private static Stream<Path> filesUnder(File file) {
    File[] children = file.listFiles();
    return children == null
        ? Stream.of(file.toPath())
        : Arrays.stream(children).flatMap(JobsAcrossProcessesTest::filesUnder);
  }
}
