package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.storage.StorageLevel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** A checkpoint holds what the action saw, even of an RDD that differs each time it is computed. */
class CheckpointTest {
  private static final AtomicInteger COMPUTED = new AtomicInteger();

  @TempDir Path folder;
  private TestDriver test;
  private RDD<Integer> marked;

  @BeforeEach
  void mark() {
    COMPUTED.set(0);
    test = new TestDriver(folder, "local[2]", "spindle.memory.pool", TestDriver.TINY_POOL);
    marked = test.range(60_000, 3).map(unused -> COMPUTED.getAndIncrement());
    marked.markForCheckpoint(rdd -> test.of(test.collect(rdd), 3));
  }

  @AfterEach
  void stop() {
    test.close();
  }

  private void assertSavedOnceStartingWith(List<Integer> seen) {
    assertThat(marked.isCheckpointed()).isTrue();
    assertThat(test.collect(marked).subList(0, seen.size())).isNotEmpty().isEqualTo(seen);
    assertThat(COMPUTED).hasValue(60_000);
  }

  @Test
  void afterAnActionOnADescendant() throws InterruptedException {
    assertSavedOnceStartingWith(test.collect(marked.map(n -> n)));
    assertThat(test.driver.storage().persistedRdds()).isEmpty();
    while (!test.files("cache").isEmpty()) {
      Thread.sleep(5);
    }
  }

  @Test
  void afterAnActionBehindAShuffle() {
    RDD<Tuple2<Integer, Integer>> shuffled =
        Pairs.partition(marked.map(n -> new Tuple2<>(0, n)), new ByHash(1));
    assertSavedOnceStartingWith(test.collect(shuffled.map(Tuple2::_2)));
  }

  @Test
  void afterTakingAFewRecords() {
    assertSavedOnceStartingWith(test.driver.collect(marked, new int[] {0}, 5));
  }

  @Test
  void afterAnActionInTheBackground() {
    assertSavedOnceStartingWith(
        test.driver.submitCollect(marked, new int[] {0, 1}, Long.MAX_VALUE).results().join());
  }

  @Test
  void whenItIsPersistedInTooLittleMemory() {
    test.driver.storage().persist(marked, StorageLevel.MEMORY);
    assertSavedOnceStartingWith(test.collect(marked));
  }

  @Test
  void afterASaveThatFailed() {
    AtomicReference<List<Integer>> firstTry = new AtomicReference<>();
    marked.markForCheckpoint(
        rdd -> {
          if (firstTry.compareAndSet(null, test.collect(rdd))) {
            throw new IOException("quota exceeded");
          }
          return test.of(test.collect(rdd), 3);
        });

    assertThatThrownBy(() -> test.count(marked)).hasMessage("quota exceeded");
    test.count(marked);
    assertSavedOnceStartingWith(firstTry.get());
  }
}
