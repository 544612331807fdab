package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.core.storage.StorageLevel;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CleanUpTest {
  private static final Set<Object> HELD =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  @TempDir Path folder;

  /** Tells, through {@link #HELD}, whether anything still refers to it. */
  private static final class Witness implements Serializable {
    Witness() {
      HELD.add(this);
    }
  }

  private static void iterate(TestDriver test) {
    Storage storage = test.driver.storage();
    BroadcastHandle<Witness> broadcast = storage.broadcast(new Witness());
    RDD<Witness> inMemory = test.range(4, 2).map(n -> n == 0 ? broadcast.value() : new Witness());
    storage.persist(inMemory, StorageLevel.MEMORY);
    RDD<Tuple2<Integer, Integer>> onDisk =
        Pairs.partition(inMemory.map(witness -> new Tuple2<>(1, 1)), new ByHash(2));
    storage.persist(onDisk, StorageLevel.DISK);
    assertThat(test.collect(onDisk)).hasSize(4);
    HELD.addAll(List.of(broadcast, inMemory, onDisk));
  }

  @Test
  void longLoopLeavesNoFileNoCachedRecordAndNoLineageWithoutBeingAsked()
      throws InterruptedException {
    try (TestDriver test =
        new TestDriver(
            folder,
            "local[2]",
            "spark.cleaner.periodicGC.interval",
            "200ms",
            "spark.task.maxDirectResultSize",
            "1")) {
      for (int round = 0; round < 100; round++) {
        iterate(test);
      }
      while (!HELD.isEmpty() || !test.files("").isEmpty()) {
        Thread.sleep(20);
      }
      assertThat(test.driver.storage().persistedRdds()).isEmpty();
    }
  }

  @Test
  void collectionsComeEachMinuteUnlessTheyAreCostlyAndNeverLaterThanTheSetting() {
    PeriodicCollector collector = new PeriodicCollector(Duration.ofMinutes(30));

    assertThat(collector.pauseAfter(Duration.ofMillis(20))).hasMinutes(1);
    assertThat(collector.pauseAfter(Duration.ofSeconds(3))).hasMinutes(5);
    assertThat(collector.pauseAfter(Duration.ofMinutes(1))).hasMinutes(30);
  }
}
