package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReaperTest {
  private static ManualCluster withKilledTask(Map<String, String> settings) {
    ManualCluster cluster = new ManualCluster(settings).withExecutors(1, 2);
    cluster.submit(new FakeStage("stuck", 1)).cancel("");
    cluster.settle();
    return cluster;
  }

  private static void passTheLimit(ManualCluster cluster) {
    cluster.pass(Duration.ofSeconds(30));
    cluster.pass(Duration.ofSeconds(30));
  }

  @Test
  void taskThatIgnoresItsKillIsInterruptedAndThenCostsItsExecutor() {
    ManualCluster cluster = withKilledTask(Map.of());

    cluster.pass(Duration.ofSeconds(30));
    assertThat(cluster.sent(ExecutorCommand.KillTask.class))
        .extracting(ExecutorCommand.KillTask::interruptThread)
        .containsExactly(false, true);
    assertThat(cluster.killed).isEmpty();
    cluster.pass(Duration.ofSeconds(30));

    assertThat(cluster.killed).containsExactly(1);
  }

  @Test
  void otherTasksOfThatExecutorLoseNoTry() {
    ManualCluster cluster = withKilledTask(Map.of("spark.task.maxFailures", "1"));
    JobHandle bystander = cluster.submit(new FakeStage("other", 1));
    passTheLimit(cluster);

    cluster.loseExecutor(1, true, false);
    cluster.addExecutor(2, new NodeId("host1", 1), 1);
    cluster.finish();

    assertThat(results(bystander)).containsExactly("other0");
  }

  @Test
  void executorThatCannotBeKilledStaysInUse() {
    ManualCluster cluster = withKilledTask(Map.of());
    passTheLimit(cluster);

    cluster.submit(new FakeStage("next", 1));

    assertThat(cluster.liveOn(1)).contains("next0");
  }

  @Test
  void taskThatEndsInTimeCostsNothing() {
    ManualCluster cluster = withKilledTask(Map.of());
    cluster.pass(Duration.ofSeconds(30));
    cluster.end(cluster.task("stuck0"), new TaskOutcome.Killed(""));

    passTheLimit(cluster);

    assertThat(cluster.killed).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"spark.task.reaper.enabled,false", "spark.task.reaper.killTimeout,-1"})
  void reapingCanBeTurnedOff(String key, String value) {
    ManualCluster cluster = withKilledTask(Map.of(key, value));

    passTheLimit(cluster);

    assertThat(cluster.killed).isEmpty();
  }
}
