package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetryTest {
  @Test
  void taskIsTriedFourTimesOnAlternateExecutorsAndTheMessageSaysWhere() {
    ManualCluster cluster = ManualCluster.of(2, 2);
    JobHandle job = cluster.submit(new FakeStage("r", 1));

    for (int i = 0; i < 4; i++) {
      cluster.fail("r0");
    }

    assertThat(cluster.launches).extracting(Launch::executor).containsExactly(1, 2, 1, 2);
    assertThat(cluster.launches).extracting(Launch::attemptNumber).containsExactly(0, 1, 2, 3);
    assertThat(failure(job).message())
        .isEqualTo(
            "Stage 0 (r), partition 0, failed 4 times, last on executor 2 (host2): java.lang.Error: no\n\tat Mine");
    assertThat(failure(job).taskException()).isEqualTo(ManualCluster.bytes("ex"));
  }

  @Test
  void failureThatWouldRecurEndsTheJobAtOnce() {
    ManualCluster cluster = ManualCluster.of(1, 2);
    JobHandle job = cluster.submit(new FakeStage("r", 3));

    cluster.end(
        cluster.task("r0"), new TaskOutcome.Failed(false, "Bad key.", ManualCluster.NOTHING));

    assertThat(cluster.wasKilled(cluster.task("r1"))).isTrue();
    cluster.finish();
    assertThat(cluster.launches).hasSize(2);
    assertThat(failure(job).message())
        .isEqualTo("Stage 0 (r), partition 0, failed on executor 1 (host1): Bad key.");
  }

  @Test
  void oneBrokenExecutorCannotFailAJob() {
    ManualCluster cluster = ManualCluster.of(2, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 2));
    for (int i = 0; i < 3; i++) {
      cluster.fail("r0");
    }
    assertThat(cluster.liveOn(1)).isEmpty();

    cluster.succeed("r1");

    assertThat(cluster.liveOn(2)).containsExactly("r0");
    cluster.finish();
    assertThat(results(job)).containsExactly("r0", "r1");
  }

  @Test
  void lastTryStaysWhereItIsOnceNoOtherExecutorIsLeft() {
    ManualCluster cluster = ManualCluster.of(2, 1);
    cluster.submit(new FakeStage("r", 2));
    for (int i = 0; i < 3; i++) {
      cluster.fail("r0");
    }

    cluster.scheduler.inbox().executorDisconnected(new ExecutorId(2));
    cluster.settle();

    assertThat(cluster.liveOn(1)).containsExactly("r0");
  }

  @Test
  void preemptionKillsAndDeniedCommitsCostNoTries() {
    ManualCluster cluster =
        new ManualCluster(Map.of("spark.task.maxFailures", "1")).withExecutors(2, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 1));

    cluster.loseExecutor(1, false, true);
    cluster.end(cluster.task("r0"), new TaskOutcome.Killed("shutting down"));
    cluster.end(cluster.task("r0"), new TaskOutcome.CommitDenied());
    cluster.succeed("r0");

    assertThat(results(job)).containsExactly("r0");
  }

  @Test
  void taskThatKeepsKillingExecutorsFailsItsJob() {
    ManualCluster cluster = ManualCluster.of(5, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 1));

    for (int i = 0; i < 4; i++) {
      cluster.loseExecutor(cluster.task("r0").executor(), true, false);
    }

    assertThat(failure(job).message()).contains("failed 4 times", "It ran out of luck.");
  }

  @Test
  void firstEndOfATaskWins() {
    ManualCluster cluster = ManualCluster.of(1, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 3));

    cluster.succeed("r0", "r0");
    cluster.fail("r0");

    assertThat(cluster.live()).containsExactly("r1");
    cluster.finish();
    assertThat(updates(job)).containsExactly("r0", "r1", "r2");
  }

  @Test
  void lostExecutorDoesNotComeBack() {
    ManualCluster cluster = ManualCluster.of(1, 1);
    cluster.loseExecutor(1, false, false);

    cluster.addExecutor(1, new NodeId("host1", 1), 1);
    cluster.submit(new FakeStage("r", 1));

    assertThat(cluster.launches).isEmpty();
  }
}
