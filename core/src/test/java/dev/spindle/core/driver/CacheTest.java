package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.storage.StorageLevel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CacheTest {
  private static final AtomicInteger COMPUTED = new AtomicInteger();
  private static final StorageLevel SERIALIZED = new StorageLevel(false, true, false, false, 1);
  private static final StorageLevel SERIALIZED_AND_DISK = SERIALIZED.withDisk();
  private static final StorageLevel DISK = StorageLevel.DISK;
  private static final StorageLevel OFF_HEAP = new StorageLevel(true, true, true, false, 1);
  private static final StorageLevel TWO_COPIES = new StorageLevel(false, true, false, true, 2);

  @TempDir Path folder;

  @BeforeEach
  void resetCount() {
    COMPUTED.set(0);
  }

  static Stream<StorageLevel> levels() {
    return Stream.of(
        StorageLevel.MEMORY,
        StorageLevel.MEMORY_AND_DISK,
        SERIALIZED,
        SERIALIZED_AND_DISK,
        DISK,
        OFF_HEAP,
        TWO_COPIES);
  }

  private static RDD<String> counted(
      TestDriver test, int records, int partitions, StorageLevel level) {
    RDD<String> rdd =
        test.range(records, partitions)
            .transform(
                (partition, numbers, task) -> {
                  COMPUTED.incrementAndGet();
                  return numbers.map(n -> "record " + n);
                },
                false);
    test.driver.storage().persist(rdd, level);
    return rdd;
  }

  private static List<String> expected(int records) {
    return IntStream.range(0, records).mapToObj(n -> "record " + n).toList();
  }

  @ParameterizedTest
  @MethodSource("levels")
  void partitionIsComputedOnceUntilUnpersisted(StorageLevel level) {
    try (TestDriver test = new TestDriver(folder, "local[2]")) {
      RDD<String> rdd = counted(test, 50_000, 3, level);

      assertThat(test.collect(rdd)).isEqualTo(test.collect(rdd)).isEqualTo(expected(50_000));
      assertThat(COMPUTED).hasValue(3);
      test.driver.storage().unpersist(rdd);
      assertThat(test.count(rdd)).isEqualTo(50_000);
      assertThat(COMPUTED).hasValue(6);
    }
  }

  @ParameterizedTest
  @MethodSource("levels")
  void partitionLargerThanMemoryGoesToDiskOrIsRecomputed(StorageLevel level) {
    try (TestDriver test =
        new TestDriver(folder, "local", "spindle.memory.pool", TestDriver.TINY_POOL)) {
      RDD<String> rdd = counted(test, 100_000, 1, level);

      assertThat(test.collect(rdd)).isEqualTo(test.collect(rdd)).isEqualTo(expected(100_000));
      assertThat(COMPUTED).hasValue(level.useDisk() ? 1 : 2);
    }
  }

  @Test
  void rddThatHalfFitsDoesNotEvictItself() {
    try (TestDriver test = new TestDriver(folder, "local", "spindle.memory.pool", "700k")) {
      RDD<String> rdd = counted(test, 100_000, 10, SERIALIZED);
      test.count(rdd);
      test.count(rdd);

      assertThat(COMPUTED).hasValue(15);
    }
  }

  @Test
  void evictedPartitionsMoveToDisk() {
    try (TestDriver test = new TestDriver(folder, "local", "spindle.memory.pool", "4m")) {
      RDD<String> older = counted(test, 50_000, 5, StorageLevel.MEMORY_AND_DISK);
      test.count(older);
      assertThat(test.files("cache")).isEmpty();
      test.count(counted(test, 50_000, 5, StorageLevel.MEMORY));

      assertThat(test.files("cache")).isNotEmpty();
      assertThat(test.collect(older)).isEqualTo(expected(50_000));
      assertThat(COMPUTED).hasValue(10);
    }
  }

  @Test
  void missingOrCorruptFileIsRecomputed() throws IOException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<String> rdd = counted(test, 300, 3, DISK);
      test.count(rdd);
      Files.delete(test.files("cache").get(0));
      Files.write(test.files("cache").get(0), new byte[100]);

      assertThat(test.collect(rdd)).isEqualTo(expected(300));
      assertThat(COMPUTED).hasValue(5);
    }
  }

  @Test
  void fileFoundCorruptMidwayFailsNoJobEvenWithoutRetries() throws IOException {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<String> rdd = counted(test, 200_000, 2, DISK);
      test.count(rdd);
      for (Path file : test.files("cache")) {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
      }

      assertThat(test.collect(rdd.coalesce(1))).isEqualTo(expected(200_000));
    }
  }

  @Test
  void offHeapGoesToDiskWithoutAPoolAndAPoolNeedsASize() {
    for (String enabled : List.of("false", "true")) {
      try (TestDriver test =
          new TestDriver(
              folder,
              "local",
              "spark.memory.offHeap.enabled",
              enabled,
              "spark.memory.offHeap.size",
              "1m")) {
        RDD<String> rdd = counted(test, 1_000, 2, OFF_HEAP);
        assertThat(test.collect(rdd)).isEqualTo(expected(1_000));
        assertThat(test.files("cache")).hasSize(enabled.equals("true") ? 0 : 2);
        test.keep(rdd);
      }
    }
    assertThatThrownBy(
            () -> new TestDriver(folder, "local", "spark.memory.offHeap.enabled", "true"))
        .hasMessageContaining("spark.memory.offHeap.size is 0");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void localTasksShareTheBroadcastObjectWhichMustStillBeSerializable() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      long[] value = new long[100_000];
      BroadcastHandle<long[]> broadcast = test.driver.storage().broadcast(value);

      test.count(test.range(1, 1).map(n -> broadcast.value()[n]++));

      assertThat(value[0]).isEqualTo(1);
      assertThat(test.files("broadcast")).isEmpty();
      assertThatThrownBy(() -> test.driver.storage().broadcast(Thread.currentThread()))
          .hasMessageContaining("java.lang.Thread");
    }
  }

  @Test
  void blockOfAFailedTaskIsNotSeenByItsRetry() {
    try (TestDriver test = new TestDriver(folder, "local[1,2]")) {
      RDD<String> rdd = counted(test, 10, 1, StorageLevel.MEMORY);

      assertThat(test.driver.runJob(rdd, (records, task) -> records.count() / task.attemptNumber()))
          .containsExactly(10L);
      assertThat(COMPUTED).hasValue(2);
    }
  }

  @Test
  void localCheckpointCutsTheLineageAndSaysWhenItIsGone() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<String> rdd = counted(test, 10, 2, StorageLevel.NONE);
      LocalCheckpoint.mark(test.driver, rdd);

      assertThat(test.collect(rdd.map(text -> text)))
          .isEqualTo(test.collect(rdd))
          .isEqualTo(expected(10));
      assertThat(COMPUTED).hasValue(2);
      assertThat(rdd.dependencies().get(0).parent().dependencies()).isEmpty();
      test.driver.storage().unpersist(rdd);
      assertThatThrownBy(() -> test.count(rdd))
          .hasMessageContaining("local checkpoint")
          .hasMessageContaining("is gone");
    }
  }
}
