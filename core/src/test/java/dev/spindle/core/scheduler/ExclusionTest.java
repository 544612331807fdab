package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExclusionTest {
  private static ManualCluster excluding(String... keyAndValue) {
    Map<String, String> settings = new HashMap<>(Map.of("spark.excludeOnFailure.enabled", "true"));
    if (keyAndValue.length > 0) {
      settings.put(keyAndValue[0], keyAndValue[1]);
    }
    return new ManualCluster(settings);
  }

  /** Runs a job in which every task fails on the given executors, and succeeds on the rest. */
  private static void runWithBroken(ManualCluster cluster, int tasks, Integer... broken) {
    JobHandle job = cluster.submit(new FakeStage("r", tasks));
    while (!cluster.live().isEmpty()) {
      Optional<String> doomed =
          Stream.of(broken).flatMap(executor -> cluster.liveOn(executor).stream()).findFirst();
      doomed.ifPresentOrElse(cluster::fail, () -> cluster.succeed(cluster.live().get(0)));
    }
    assertThat(results(job)).hasSize(tasks);
    cluster.pass(Provisioner.PERIOD);
  }

  @Test
  void taskWaitsRatherThanReturnToWhereItFailed() {
    ManualCluster cluster = excluding().withExecutors(2, 1);
    cluster.submit(new FakeStage("r", 2));

    cluster.fail("r0");
    assertThat(cluster.liveOn(1)).isEmpty();
    cluster.succeed("r1");

    assertThat(cluster.liveOn(2)).containsExactly("r0");
  }

  @Test
  void executorThatFailsTwoTasksIsExcludedForTheStageAndThenForAnHour() {
    ManualCluster cluster = excluding().withExecutors(2, 1);
    runWithBroken(cluster, 10, 1);
    assertThat(cluster.launches).filteredOn(task -> task.executor() == 1).hasSize(2);

    cluster.submit(new FakeStage("next", 2));
    assertThat(cluster.liveOn(1)).isEmpty();
    cluster.pass(Duration.ofHours(1));

    assertThat(cluster.liveOn(1)).containsExactly("next1");
  }

  @Test
  void failuresOfAStageThatFailsAreNotHeldAgainstExecutors() {
    ManualCluster cluster = excluding().withExecutors(1, 3);
    cluster.submit(new FakeStage("bad", 3));
    cluster.fail("bad0");
    cluster.fail("bad1");
    cluster.end(cluster.task("bad2"), new TaskOutcome.Failed(false, "", ManualCluster.NOTHING));

    cluster.submit(new FakeStage("good", 1));

    assertThat(cluster.live()).containsExactly("good0");
  }

  @Test
  void hostWithTwoExcludedExecutorsIsPassedOnAndItsNewExecutorsGetNoTasks() {
    ManualCluster cluster = excluding().withExecutors(2, 1);
    cluster.addExecutor(3, new NodeId("host1", 1), 1);
    runWithBroken(cluster, 10, 1, 3);
    assertThat(cluster.demand.excludedHosts()).containsExactly("host1");

    cluster.addExecutor(4, new NodeId("host1", 1), 1);
    cluster.submit(new FakeStage("next", 4));
    assertThat(cluster.live()).containsExactly("next0");
    cluster.pass(Duration.ofHours(1));

    assertThat(cluster.demand.excludedHosts()).isEmpty();
    assertThat(cluster.live()).hasSize(4);
  }

  @Test
  void excludedExecutorIsReplacedOnRequest() {
    ManualCluster cluster =
        excluding("spark.excludeOnFailure.killExcludedExecutors", "true").withExecutors(2, 1);

    runWithBroken(cluster, 10, 1);

    assertThat(cluster.killed).containsExactly(1);
  }

  @Test
  void taskExcludedEverywhereGetsANewExecutor() {
    ManualCluster cluster = excluding().withExecutors(1, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 1));
    cluster.fail("r0");
    cluster.pass(Provisioner.PERIOD);
    assertThat(cluster.killed).containsExactly(1);

    cluster.loseExecutor(1, false, false);
    cluster.addExecutor(2, new NodeId("host2", 1), 1);
    cluster.pass(Duration.ofHours(1));
    cluster.finish();

    assertThat(results(job)).containsExactly("r0");
  }

  @Test
  void jobThatFindsEveryHostExcludedNamesThem() {
    ManualCluster cluster = excluding().withExecutors(2, 1);
    cluster.addExecutor(3, new NodeId("host1", 1), 1);
    runWithBroken(cluster, 10, 1, 3);
    cluster.loseExecutor(2, false, false);
    JobHandle job = cluster.submit(new FakeStage("next", 1));

    cluster.pass(Provisioner.PERIOD);
    cluster.pass(Duration.ofMinutes(2));

    assertThat(failure(job).message()).contains("[host1]", "spark.excludeOnFailure.timeout");
  }

  @Test
  void taskExcludedEverywhereFailsItsJobIfNoExecutorComes() {
    ManualCluster cluster = excluding().withExecutors(1, 1);
    JobHandle job = cluster.submit(new FakeStage("r", 1));
    cluster.fail("r0");
    cluster.pass(Provisioner.PERIOD);
    cluster.loseExecutor(1, false, false);

    cluster.pass(Duration.ofSeconds(119));
    assertThat(job.outcome()).isNotDone();
    cluster.pass(Duration.ofSeconds(1));

    assertThat(failure(job).message())
        .contains(
            "excluded from every executor", "unschedulableTaskSetTimeout", "java.lang.Error: no");
  }
}
