package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.Elasticity;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorDemand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Executors have two slots. */
class AllocationTest {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private static Map<String, String> settings(String... namesAndValues) {
    Map<String, String> settings = new HashMap<>(Map.of("spark.dynamicAllocation.enabled", "true"));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      settings.put("spark.dynamicAllocation." + namesAndValues[i], namesAndValues[i + 1]);
    }
    return settings;
  }

  private static ManualCluster dynamic(int initial, String... namesAndValues) {
    return new ManualCluster(settings(namesAndValues), 2 * initial, new Elasticity(initial, 2))
        .withExecutors(initial, 2);
  }

  private static int wantedAfter(Duration time, ManualCluster cluster) {
    cluster.pass(time);
    return cluster.demand.executors().orElseThrow();
  }

  private static void runToTheEnd(ManualCluster cluster, FakeStage stage) {
    cluster.submit(stage);
    cluster.finish();
  }

  @Test
  void demandGrowsInDoublingStepsUpToTheMaximum() {
    ManualCluster cluster = dynamic(1, "maxExecutors", "10");
    cluster.submit(new FakeStage("r", 100));

    assertThat(Stream.generate(() -> wantedAfter(SECOND, cluster)).limit(6))
        .containsExactly(1, 2, 4, 8, 10, 10);
  }

  @Test
  void demandNeverExceedsWhatTheTasksCanUseAndFallsWithThem() {
    ManualCluster cluster = dynamic(1);
    cluster.submit(new FakeStage("r", 5));
    assertThat(Stream.generate(() -> wantedAfter(SECOND, cluster)).limit(4))
        .containsExactly(1, 2, 3, 3);

    cluster.succeed("r0", "r1", "r2");

    assertThat(wantedAfter(Provisioner.PERIOD, cluster)).isEqualTo(1);
  }

  @Test
  void firstExecutorIsAskedForWithoutWaitingForABacklog() {
    ManualCluster cluster = dynamic(0, "schedulerBacklogTimeout", "1h");
    cluster.submit(new FakeStage("r", 100));

    assertThat(wantedAfter(Provisioner.PERIOD, cluster)).isEqualTo(1);
  }

  @Test
  void idleExecutorsAreReleasedDownToTheMinimum() {
    ManualCluster cluster = dynamic(3, "minExecutors", "1");
    assertThat(wantedAfter(Duration.ofSeconds(59), cluster)).isEqualTo(3);
    assertThat(cluster.killed).isEmpty();

    assertThat(wantedAfter(SECOND, cluster)).isEqualTo(1);
    cluster.submit(new FakeStage("r", 6));

    assertThat(cluster.killed).containsExactly(1, 2);
    assertThat(cluster.live()).isEqualTo(cluster.liveOn(3)).hasSize(2);
  }

  @Test
  void busyExecutorIsKeptAndItsIdleTimeStartsWithItsLastTask() {
    ManualCluster cluster = dynamic(2);
    cluster.submit(new FakeStage("r", 1));
    cluster.pass(MINUTE);
    cluster.finish();
    cluster.pass(Duration.ofSeconds(59));
    assertThat(cluster.killed).containsExactly(2);

    cluster.pass(SECOND);

    assertThat(cluster.killed).containsExactly(2, 1);
  }

  @Test
  void executorWithCachedBlocksHasItsOwnTimeout() {
    ManualCluster cluster = dynamic(2, "cachedExecutorIdleTimeout", "1h");
    cluster.submit(new FakeStage("r", 2));
    cluster.succeed(cluster.task("r0"), "", BlockId.ofPartition(1, 0));
    cluster.succeed(cluster.task("r1"), "", BlockId.ofPartition(2, 1));
    cluster.pass(MINUTE);
    assertThat(cluster.killed).isEmpty();

    var unused = cluster.scheduler.removeBlocks(BlockId.Kind.RDD, 2);
    cluster.pass(SECOND);
    assertThat(cluster.killed).containsExactly(2);
    cluster.pass(Duration.ofHours(1));

    assertThat(cluster.killed).containsExactly(2, 1);
  }

  @Test
  void lastExecutorOfANodeStaysWhileItsShuffleFilesCanBeUsed() {
    ManualCluster cluster = dynamic(1);
    cluster.addExecutor(2, new NodeId("host1", 1), 2);
    ShuffleDefinition map = shuffle("map", 2);
    runToTheEnd(cluster, new FakeStage("r", 1, map));
    cluster.pass(Duration.ofDays(1));
    assertThat(cluster.killed).containsExactly(1);
    cluster.loseExecutor(1, false, false);

    JobHandle later = cluster.submit(new FakeStage("later", 1, map));
    cluster.succeed("later0");
    assertThat(results(later)).containsExactly("later0");
    cluster.scheduler.removeShuffle(map.shuffleId());
    cluster.pass(MINUTE);

    assertThat(cluster.killed).containsExactly(1, 2);
  }

  @Test
  void shuffleTimeoutReleasesThatExecutorOnlyBetweenJobs() {
    ManualCluster cluster = dynamic(2, "shuffleTracking.timeout", "5min");
    cluster.submit(new FakeStage("r", 1, shuffle("map", 2)));
    cluster.succeed("map0");
    cluster.pass(Duration.ofHours(1));
    assertThat(cluster.killed).isEmpty();

    cluster.finish();
    cluster.pass(Duration.ofMinutes(5));

    assertThat(cluster.killed).containsExactlyInAnyOrder(1, 2);
    cluster.loseExecutor(1, false, false);
    assertThat(cluster.demand.executors()).hasValue(0);
  }

  @Test
  void lastExecutorOfANodeIsReplacedThoughNoTaskNeedsIt() {
    ManualCluster cluster = dynamic(2);
    ShuffleDefinition map = shuffle("map", 2);
    loseAServerBetweenJobs(cluster, map);
    assertThat(cluster.demand.executors()).hasValue(2);
    assertThat(cluster.demand.unservedNodes()).containsExactly(new NodeId("host1", 1));

    cluster.submit(new FakeStage("again", 1, map));
    cluster.addExecutor(3, new NodeId("host1", 1), 1);

    assertThat(cluster.live()).containsExactly("again0");
  }

  @Test
  void replacementThatLandsElsewhereEndsTheSearch() {
    ManualCluster cluster = dynamic(2);
    loseAServerBetweenJobs(cluster, shuffle("map", 2));

    cluster.addExecutor(3, new NodeId("host2", 1), 1);
    cluster.pass(Provisioner.PERIOD);

    assertThat(cluster.demand.executors()).hasValue(0);
    assertThat(cluster.demand.unservedNodes()).isEmpty();
  }

  private static void loseAServerBetweenJobs(ManualCluster cluster, ShuffleDefinition map) {
    cluster.submit(new FakeStage("r", 1, map));
    cluster.pass(Provisioner.PERIOD);
    cluster.finish();
    cluster.pass(Provisioner.PERIOD);
    assertThat(cluster.demand.executors()).hasValue(0);
    cluster.loseExecutor(1, true, false);
  }

  @Test
  void backendThatCannotScaleIsLeftAlone() {
    ManualCluster cluster = new ManualCluster(settings()).withExecutors(1, 1);

    cluster.pass(Duration.ofDays(1));

    assertThat(cluster.killed).isEmpty();
    assertThat(cluster.demand).isEqualTo(ExecutorDemand.NONE);
  }

  @Test
  void hostsOfPendingTasksAreNamedOnlyWhileExecutorsAreMissing() {
    ManualCluster cluster = new ManualCluster(Map.of(), 2, null).withExecutors(1, 1);
    FakeStage stage = new FakeStage("r", 5);
    stage.storedOn = partition -> List.of("all", partition % 2 == 0 ? "even" : "odd");
    cluster.submit(stage);
    cluster.pass(Provisioner.PERIOD);
    assertThat(cluster.demand.pendingTasksByHost())
        .isEqualTo(Map.of("all", 4, "even", 2, "odd", 2));

    cluster.addExecutor(2, new NodeId("odd", 1), 1);
    cluster.pass(Provisioner.PERIOD);

    assertThat(cluster.demand).isEqualTo(ExecutorDemand.NONE);
  }

  @Test
  void drainingExecutorFinishesItsTaskGivesBackItsQueueAndGetsNoMore() {
    ManualCluster cluster = ManualCluster.of(1, 1);
    cluster.submit(new FakeStage("r", 100));
    cluster.succeedIn(Duration.ofMillis(10), "r0");
    assertThat(cluster.live()).containsExactly("r1", "r2", "r3");

    cluster.scheduler.inbox().executorDraining(new ExecutorId(1));
    cluster.settle();
    assertThat(cluster.sent(ExecutorCommand.RecallTask.class))
        .extracting(ExecutorCommand.RecallTask::taskId)
        .containsExactly(2L, 3L);
    cluster.end(cluster.task("r2"), new TaskOutcome.Killed(""));
    cluster.end(cluster.task("r3"), new TaskOutcome.Killed(""));
    assertThat(cluster.wasKilled(cluster.task("r1"))).isFalse();
    cluster.succeed("r1");

    assertThat(cluster.live()).isEmpty();
  }

  @Test
  void initialNumberIsTheHighestGivenWithinTheBounds() {
    Settings bounded =
        new Settings(settings("minExecutors", "2", "initialExecutors", "3", "maxExecutors", "5"));

    assertThat(
            IntStream.of(0, 4, 9)
                .map(instances -> AllocationSettings.initialExecutors(bounded, instances)))
        .containsExactly(3, 4, 5);
    assertThatThrownBy(
            () ->
                AllocationSettings.initialExecutors(
                    bounded.with("spark.dynamicAllocation.minExecutors", "6"), 0))
        .hasMessageContainingAll("minExecutors is 6", "maxExecutors (5)");
  }
}
