package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private static final Duration SHORT = Duration.ofMillis(1);

  private final ManualCluster cluster = ManualCluster.of(2, 1);

  @Test
  void cacheComesBeforeHostAndHostBeforeAnywhere() {
    cluster.addExecutor(3, new NodeId("host3", 1), 1);
    FakeStage stage = new FakeStage("r", 3);
    stage.storedOn = partition -> partition == 0 ? List.of("far") : List.of("host1", "host3");
    stage.cachedOn = partition -> partition == 2 ? List.of(3) : List.of();

    cluster.submit(stage);

    assertThat(cluster.liveOn(3)).containsExactly("r2");
    assertThat(cluster.liveOn(1)).containsExactly("r1");
    assertThat(cluster.liveOn(2)).containsExactly("r0");
  }

  @Test
  void lastTaskWaitsBrieflyForItsHost() {
    cluster.submit(storedOnFirstHost(2));
    cluster.pass(Duration.ofMillis(499));
    assertThat(cluster.liveOn(2)).isEmpty();

    cluster.pass(Duration.ofMillis(1));

    assertThat(cluster.liveOn(2)).containsExactly("r1");
  }

  @Test
  void waitIsNoLongerThanATaskTakes() {
    cluster.submit(storedOnFirstHost(4));
    cluster.succeedIn(Duration.ofMillis(50), "r1");
    cluster.succeedIn(Duration.ofMillis(50), "r2");
    assertThat(cluster.liveOn(2)).isEmpty();

    cluster.pass(Duration.ofMillis(50));

    assertThat(cluster.liveOn(2)).containsExactly("r3");
  }

  @Test
  void nothingWaitsForAHostThatHasMoreWorkThanItCanStart() {
    cluster.submit(storedOnFirstHost(3));

    assertThat(cluster.live()).containsExactly("r0", "r1");
  }

  @Test
  void twoNodesOnOneHostNeverIdleACore() {
    ManualCluster oneHost = new ManualCluster(Map.of());
    oneHost.addExecutor(1, new NodeId("host", 1), 1);
    oneHost.addExecutor(2, new NodeId("host", 2), 1);
    FakeStage stage = new FakeStage("r", 2);
    stage.cachedOn = partition -> List.of(1);

    oneHost.submit(stage);

    assertThat(oneHost.liveOn(2)).containsExactly("r1");
  }

  @Test
  void silentExecutorGetsNoTasks() {
    cluster.scheduler.inbox().executorDisconnected(new ExecutorId(1));

    cluster.submit(storedOnFirstHost(2));

    assertThat(cluster.liveOn(1)).isEmpty();
    assertThat(cluster.liveOn(2)).containsExactly("r0");
  }

  @Test
  void codeIsSentOnceAndInOneBatchWithTheTasks() {
    ManualCluster single = ManualCluster.of(1, 3);
    single.submit(new FakeStage("r", 5));
    assertThat(single.batches).singleElement().matches(batch -> batch.size() == 4);

    single.finish();

    assertThat(single.sent(ExecutorCommand.AddStage.class)).hasSize(1);
    assertThat(single.sent(ExecutorCommand.DropStage.class)).hasSize(1);
  }

  @Test
  void longTasksAreNotQueued() {
    cluster.submit(new FakeStage("r", 100));

    cluster.succeedIn(Duration.ofSeconds(2), "r0");

    assertThat(cluster.live()).containsExactly("r1", "r2");
  }

  @Test
  void shortTasksAreQueuedBeyondTheSlots() {
    cluster.submit(new FakeStage("r", 100));

    cluster.succeedIn(SHORT, "r0");

    assertThat(cluster.liveOn(1)).hasSize(1 + 20);
    assertThat(cluster.status.executors()).allMatch(executor -> executor.tasks().running() == 1);
  }

  @Test
  void queuedTaskMovesToAnIdleExecutorAsIfNeverSent() {
    JobHandle job = queueLastTaskOnFirstExecutor();

    cluster.succeed("r1");
    assertThat(cluster.sent(ExecutorCommand.RecallTask.class))
        .containsExactly(new ExecutorCommand.RecallTask(cluster.task("r3").id()));
    cluster.end(cluster.task("r3"), new TaskOutcome.Killed("recalled"));

    assertThat(cluster.liveOn(2)).containsExactly("r3");
    assertThat(cluster.task("r3").attemptNumber()).isZero();
    cluster.finish();
    assertThat(results(job)).hasSize(4);
  }

  @Test
  void recallThatComesTooLateChangesNothing() {
    JobHandle job = queueLastTaskOnFirstExecutor();

    cluster.succeed("r1", "r2", "r3");

    assertThat(cluster.launches).hasSize(4);
    assertThat(results(job)).hasSize(4);
  }

  @Test
  void queuedTaskIsNotBlamedForItsExecutorsDeath() {
    ManualCluster strict =
        new ManualCluster(Map.of("spark.task.maxFailures", "1")).withExecutors(1, 1);
    strict.submit(new FakeStage("culprit", 2));
    JobHandle innocent = strict.submit(new FakeStage("innocent", 1));
    strict.succeedIn(SHORT, "culprit0");
    assertThat(strict.live()).containsExactly("culprit1", "innocent0");

    strict.loseExecutor(1, true, false);
    strict.addExecutor(2, new NodeId("host2", 1), 1);
    strict.finish();

    assertThat(results(innocent)).containsExactly("innocent0");
  }

  @Test
  void taskIsNotQueuedAwayFromItsCache() {
    FakeStage stage = new FakeStage("r", 50);
    stage.cachedOn = partition -> List.of(1);
    cluster.submit(stage);

    cluster.succeedIn(SHORT, "r1");

    assertThat(cluster.liveOn(2)).containsExactly("r2");
  }

  private JobHandle queueLastTaskOnFirstExecutor() {
    JobHandle job = cluster.submit(new FakeStage("r", 4));
    cluster.succeedIn(SHORT, "r0");
    assertThat(cluster.liveOn(1)).containsExactly("r2", "r3");
    return job;
  }

  private static FakeStage storedOnFirstHost(int partitions) {
    FakeStage stage = new FakeStage("r", partitions);
    stage.storedOn = partition -> List.of("host1");
    return stage;
  }
}
