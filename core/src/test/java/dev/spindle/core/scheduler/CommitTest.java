package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test starts with the first attempt at partition 0 running, and a second about to. */
class CommitTest {
  private final ManualCluster cluster = ManualCluster.of(2, 4);
  private final ShuffleDefinition map = shuffle("map", 1);
  private final JobHandle job = cluster.submit(new FakeStage("save", 2, map));
  private Launch first;

  @BeforeEach
  void failTheFirstStageAttempt() {
    cluster.succeed("map0");
    first = cluster.task("save0");
    cluster.failFetch("save1", map, "map0");
  }

  @Test
  void permitIsHeldAcrossStageAttempts() {
    assertThat(cluster.mayCommit(first)).isTrue();
    cluster.succeed("map0");

    assertThat(cluster.mayCommit(cluster.task("save0"))).isFalse();
    assertThat(cluster.mayCommit(cluster.task("save1"))).isTrue();
    assertThat(cluster.mayCommit(first)).isTrue();
  }

  @Test
  void nobodyCommitsAPartitionThatIsDone() {
    cluster.succeed("map0");
    assertThat(cluster.mayCommit(first)).isTrue();
    cluster.succeed(first, "");

    assertThat(cluster.mayCommit(cluster.task("save0"))).isFalse();
  }

  @Test
  void deniedTaskIsNoSuccessAndRunsAgainOnlyIfTheHolderFails() {
    assertThat(cluster.mayCommit(first)).isTrue();
    cluster.succeed("map0", "save1");
    cluster.end(cluster.task("save0"), new TaskOutcome.CommitDenied());
    assertThat(cluster.live()).containsExactly("save0");
    assertThat(job.outcome()).isNotDone();

    cluster.end(first, new TaskOutcome.Failed(true, "", ManualCluster.NOTHING));

    assertThat(cluster.mayCommit(first)).isFalse();
    assertThat(cluster.mayCommit(cluster.task("save0"))).isTrue();
    cluster.finish();
    assertThat(results(job)).containsExactly("save0", "save1");
  }

  @Test
  void permitOfASilentExecutorIsFreedOnlyOnceItIsLost() {
    assertThat(cluster.mayCommit(first)).isTrue();
    cluster.addExecutor(3, new NodeId("host" + first.executor(), 1), 4);
    cluster.scheduler.inbox().executorDisconnected(new ExecutorId(first.executor()));
    cluster.succeed("map0");
    assertThat(cluster.mayCommit(cluster.task("save0"))).isFalse();

    cluster.loseExecutor(first.executor(), false, false);

    assertThat(cluster.mayCommit(first)).isFalse();
    assertThat(cluster.mayCommit(cluster.task("save0"))).isTrue();
  }

  @Test
  void taskThatWasRolledBackGetsNoPermit() {
    cluster.succeed(cluster.task("map0"), "changed");

    assertThat(cluster.mayCommit(first)).isFalse();
  }

  @Test
  void commitOfOldDataIsReplacedOnlyAfterItHasEnded() {
    assertThat(cluster.mayCommit(first)).isTrue();
    cluster.succeed(cluster.task("map0"), "changed");
    assertThat(cluster.mayCommit(cluster.task("save0"))).isFalse();
    cluster.end(cluster.task("save0"), new TaskOutcome.CommitDenied());

    cluster.succeed(first, "stale");

    assertThat(cluster.mayCommit(cluster.task("save0"))).isTrue();
    cluster.finish();
    assertThat(results(job)).containsExactly("save0", "save1");
  }
}
