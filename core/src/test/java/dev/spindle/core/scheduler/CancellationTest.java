package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.TaskOutcome;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CancellationTest {
  private final ManualCluster cluster = ManualCluster.of(1, 4);

  @Test
  void cancelledJobEndsWhenItsTasksHave() {
    JobHandle job =
        cluster.submit(
            new FakeStage("r", 1).request(Map.of(JobRequest.INTERRUPT_ON_CANCEL, "true")));

    job.cancel("enough");
    cluster.settle();

    assertThat(cluster.sent(ExecutorCommand.KillTask.class))
        .singleElement()
        .matches(ExecutorCommand.KillTask::interruptThread);
    assertThat(job.outcome()).isNotDone();
    cluster.end(cluster.task("r0"), new TaskOutcome.Killed(""));
    assertThat(failure(job).cancelled()).isTrue();
    assertThat(failure(job).message()).isEqualTo("Job 0 cancelled: enough");
    assertThat(cluster.live()).isEmpty();
  }

  @Test
  void taskThatIgnoresTheKillDelaysTheOutcomeOnlyBriefly() {
    JobHandle job = cluster.submit(new FakeStage("r", 1));
    job.cancel("");
    cluster.settle();

    cluster.pass(ActiveJobs.GRACE);

    assertThat(failure(job).cancelled()).isTrue();
  }

  @Test
  void jobCancelledWhileItIsPreparedLaunchesNothing() {
    cluster.holdPreparations(true);
    JobHandle job = cluster.submit(new FakeStage("r", 1));

    job.cancel("");
    cluster.settle();
    assertThat(failure(job).cancelled()).isTrue();

    cluster.holdPreparations(false);
    assertThat(cluster.launches).isEmpty();
  }

  @Test
  void sharedStageGoesOnForTheJobThatIsLeft() {
    ShuffleDefinition map = shuffle("map", 2);
    JobHandle cancelled =
        cluster.submit(new FakeStage("a", 1, map).request(Map.of("owner", "ann")));
    JobHandle kept = cluster.submit(new FakeStage("b", 1, map).request(Map.of("owner", "bob")));
    cluster.succeed("map0");

    cluster.scheduler.cancelJobs(properties -> properties.get("owner").equals("ann"), "");
    cluster.settle();
    cluster.finish();

    assertThat(cluster.sent(ExecutorCommand.KillTask.class)).isEmpty();
    assertThat(failure(cancelled).cancelled()).isTrue();
    assertThat(updates(cancelled)).isEmpty();
    assertThat(updates(kept)).containsExactly("map0", "map1", "b0");
  }

  @Test
  void cancellingAStageEndsTheJobsThatNeedIt() {
    ShuffleDefinition map = shuffle("map", 1);
    JobHandle first = cluster.submit(new FakeStage("a", 1, map));
    JobHandle second = cluster.submit(new FakeStage("b", 1, map));
    JobHandle other = cluster.submit(new FakeStage("c", 1));

    cluster.scheduler.cancelStage(0, "");
    cluster.finish();

    assertThat(failure(first).cancelled()).isTrue();
    assertThat(failure(second).cancelled()).isTrue();
    assertThat(results(other)).containsExactly("c0");
  }

  @Test
  void failedClusterFailsActiveAndLaterJobs() {
    JobHandle active = cluster.submit(new FakeStage("r", 1));

    cluster.scheduler.inbox().clusterFailed("The queue was stopped.");
    JobHandle later = cluster.submit(new FakeStage("r", 1));

    assertThat(failure(active).message()).isEqualTo("The queue was stopped.");
    assertThat(failure(later).message()).isEqualTo("The queue was stopped.");
  }

  @Test
  void faultInTheSchedulerFailsJobsInsteadOfHangingThem() {
    JobHandle active = cluster.submit(new FakeStage("r", 1, shuffle("map", 1)));
    byte[] nothing = ManualCluster.NOTHING;

    cluster.end(cluster.task("map0"), new TaskOutcome.Succeeded(nothing, null, nothing, List.of()));

    assertThat(failure(active).message()).startsWith("The scheduler failed");
    assertThat(failure(cluster.submit(new FakeStage("r", 1))).cause())
        .isInstanceOf(NullPointerException.class);
  }
}
