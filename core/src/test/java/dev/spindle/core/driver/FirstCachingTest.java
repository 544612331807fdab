package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.StageLineage;
import dev.spindle.core.storage.BlockManagerMaster;
import dev.spindle.core.storage.StorageLevel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks may skip asking for a block's holders only where there can be none. */
class FirstCachingTest {
  @TempDir Path folder;

  private static boolean skipsAsking(TestDriver test, RDD<?> last) {
    int partitions = last.partitionCount();
    StageLineage stage = new StageLineage(last, new BlockManagerMaster());
    IntStream.range(0, partitions)
        .forEach(partition -> stage.task(partition, test.driver.codecs()));
    return !stage.plan(null).firstCachedHere().isEmpty();
  }

  private static RDD<Integer> cached(TestDriver test) {
    RDD<Integer> rdd = test.range(10, 2);
    test.driver.storage().persist(rdd, StorageLevel.MEMORY);
    return rdd;
  }

  @Test
  void onlyTheFirstStageToCacheAnRddSkipsAsking() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Integer> rdd = cached(test);

      assertThat(skipsAsking(test, rdd.coalesce(1))).isTrue();
      assertThat(skipsAsking(test, rdd)).isFalse();
    }
  }

  @Test
  void tasksThatShareAPartitionAlwaysAsk() {
    try (TestDriver test = new TestDriver(folder, "local")) {
      RDD<Integer> twice = cached(test);

      assertThat(skipsAsking(test, test.driver.lineage().union(List.of(twice, twice)))).isFalse();
      assertThat(skipsAsking(test, cached(test).cartesian(test.range(2, 2)))).isFalse();
    }
  }
}
