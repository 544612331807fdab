package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

class ResultsTest {
  private static final int MIB = 1 << 20;

  @TempDir Path folder;

  private static RDD<byte[]> mebibytes(TestDriver test, int count, int partitions) {
    return test.range(count, partitions).map(n -> ByteBuffer.allocate(MIB).putInt(n).array());
  }

  @Test
  void partitionFarLargerThanKryosBufferIsCollectedAndLeavesNoFile() {
    try (TestDriver test =
        new TestDriver(
            folder,
            "local",
            "spark.serializer",
            "org.apache.spark.serializer.KryoSerializer",
            "spark.kryoserializer.buffer.max",
            "1m")) {
      assertThat(
              test.collect(mebibytes(test, 100, 1)).stream()
                  .map(bytes -> ByteBuffer.wrap(bytes).getInt()))
          .isEqualTo(IntStream.range(0, 100).boxed().toList());
      assertThat(test.files("result")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"1m,1", "1m,500", "100m,500"})
  void resultsOverTheLimitStopTheJobEarlyAndNameTheAction(String maxDirect, int partitions) {
    try (TestDriver test =
        new TestDriver(
            folder,
            "local[2]",
            "spark.driver.maxResultSize",
            "8m",
            "spark.task.maxDirectResultSize",
            maxDirect)) {
      RDD<byte[]> large = mebibytes(test, partitions == 1 ? Integer.MAX_VALUE : 1000, partitions);

      assertThatThrownBy(() -> test.driver.collect(large))
          .isInstanceOf(JobFailedException.class)
          .hasMessageContainingAll(
              "collect at ResultsTest.java", "spark.driver.maxResultSize (8.0 MiB)");
      assertThat(test.files("result")).isEmpty();
      assertThat(test.collect(mebibytes(test, 7, 2))).hasSize(7);
    }
  }

  @Test
  void smallAndLargeResultsCountTogether() {
    try (TestDriver test = new TestDriver(folder, "local", "spark.driver.maxResultSize", "2m")) {
      RDD<byte[]> mixed = test.of(List.of(3 * MIB / 2, 3 * MIB / 4), 2).map(byte[]::new);

      assertThatThrownBy(() -> test.collect(mixed))
          .hasMessageContaining("spark.driver.maxResultSize");
    }
  }

  @Test
  void partitionThatIsSentTwiceCountsOnce() {
    try (TestDriver test =
        new TestDriver(folder, "local[1,2]", "spark.driver.maxResultSize", "8m")) {
      RDD<byte[]> failingLate =
          mebibytes(test, 7, 1)
              .transform(
                  (partition, records, task) -> {
                    task.listeners().closeAtEnd(() -> Objects.checkIndex(0, task.attemptNumber()));
                    return records;
                  },
                  false);

      assertThat(test.collect(failingLate)).hasSize(7);
      assertThat(test.files("result")).isEmpty();
    }
  }

  @Test
  void mapTasksCountNothingAgainstTheLimit() {
    try (TestDriver test =
        new TestDriver(folder, "local[2]", "spark.driver.maxResultSize", "100")) {
      assertThat(
              test.count(
                  Pairs.partition(
                      test.range(1_000, 1_000).map(n -> new Tuple2<>(n, n)), new ByHash(1))))
          .isEqualTo(1_000);
    }
  }

  @Test
  void largeResultsAreReadByPartitionByPrefixAndInTheBackground() {
    try (TestDriver test =
        new TestDriver(folder, "local[2]", "spark.task.maxDirectResultSize", "10")) {
      RDD<Integer> numbers = test.range(6, 3);
      Job<Long> counts =
          test.driver.submit(
              numbers, new int[] {2, 0}, (records, task) -> records.count() + task.partition());

      assertThat(counts.results().join()).containsExactly(4L, 2L);
      assertThat(counts.finishedResults()).isEqualTo(Map.of(0, 2L, 2, 4L));
      assertThat(test.driver.collectEach(numbers, new int[] {2, 0}))
          .containsExactly(List.of(4, 5), List.of(0, 1));
      assertThat(test.driver.submitCollect(numbers, new int[] {0, 1, 2}, 3).results().join())
          .containsExactly(0, 1, 2);
      assertThat(test.files("result")).isEmpty();
    }
  }
}
