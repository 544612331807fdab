package dev.spindle.core.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What scheduling does with the one executor that it cannot replace. */
class LocalSchedulingTest {
  private static final CountDownLatch ASLEEP = new CountDownLatch(1);

  @TempDir Path folder;

  @Test
  void cancelledTaskThatSleepsOnGivesUpItsSlot() throws InterruptedException {
    try (TestDriver test =
        new TestDriver(folder, "local[1]", "spark.task.reaper.killTimeout", "100ms")) {
      Job<Integer> sleeper =
          test.driver.submit(
              test.range(1, 1),
              new int[] {0},
              (records, task) -> {
                ASLEEP.countDown();
                Thread.sleep(Long.MAX_VALUE);
                return 0;
              });
      ASLEEP.await();

      sleeper.cancel("");

      assertThat(test.count(test.range(10, 2))).isEqualTo(10);
    }
  }

  @Test
  void settingsMeantForAClusterDoNoHarm() {
    try (TestDriver test =
        new TestDriver(
            folder,
            "local[2,4]",
            "spark.excludeOnFailure.enabled",
            "true",
            "spark.speculation",
            "true",
            "spark.scheduler.mode",
            "FAIR",
            "spark.dynamicAllocation.enabled",
            "true",
            "spark.dynamicAllocation.executorIdleTimeout",
            "0")) {
      List<Integer> attempts =
          test.driver.runJob(test.range(2, 2), (records, task) -> 3 / (task.attemptNumber() / 3));

      assertThat(attempts).containsExactly(3, 3);
    }
  }
}
