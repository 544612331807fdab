package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.NodeId;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Map 0 has run on executor 1 and map 1 on executor 2, where sum 0 and sum 1 run now. */
class UnservedNodesTest {
  private static final NodeId FIRST_NODE = new NodeId("host1", 1);

  private final ManualCluster cluster =
      new ManualCluster(Map.of("spark.stage.maxConsecutiveAttempts", "2"), 4, null)
          .withExecutors(2, 2);
  private final ShuffleDefinition map = shuffle("map", 2);
  private final JobHandle job = cluster.submit(new FakeStage("sum", 2, map));

  @BeforeEach
  void finishTheMaps() {
    cluster.succeed("map0", "map1");
  }

  private void failToReachTheFirstNode(String reader) {
    cluster.failFetch(cluster.task(reader), map, cluster.launches.get(0), true);
  }

  private void assertThatTheJobEndsWithoutAnotherMap() {
    cluster.finish();
    assertThat(results(job)).containsExactly("sum0", "sum1");
    assertThat(cluster.launches).filteredOn(task -> task.stage().equals("map")).hasSize(2);
  }

  private void assertThatTheFirstMapRunsAgain() {
    failToReachTheFirstNode("sum0");
    assertThat(cluster.live()).contains("map0").doesNotContain("map1");
    cluster.finish();
    assertThat(results(job)).containsExactly("sum0", "sum1");
  }

  @Test
  void readersWaitForTheReplacementAndOtherJobsDoNot() {
    cluster.loseExecutor(1, false, false);
    cluster.submit(new FakeStage("other", 1));
    assertThat(cluster.live()).containsExactly("sum1", "other0");
    assertThat(cluster.demand.unservedNodes()).containsExactly(FIRST_NODE);

    cluster.pass(Duration.ofSeconds(29));
    cluster.addExecutor(3, FIRST_NODE, 2);
    cluster.pass(Duration.ofHours(1));

    assertThat(cluster.demand.unservedNodes()).isEmpty();
    assertThatTheJobEndsWithoutAnotherMap();
  }

  @Test
  void fetchThatFailsDuringTheGapDiscardsNothing() {
    cluster.loseExecutor(1, false, false);
    failToReachTheFirstNode("sum1");
    assertThat(cluster.live()).isEmpty();

    cluster.addExecutor(3, FIRST_NODE, 2);

    assertThatTheJobEndsWithoutAnotherMap();
  }

  @Test
  void fetchFailureThatOvertakesTheNewsOfTheLossDiscardsNothing() {
    failToReachTheFirstNode("sum1");
    cluster.pass(Duration.ofSeconds(1));
    cluster.loseExecutor(1, false, false);
    cluster.pass(Duration.ofSeconds(10));

    cluster.addExecutor(3, FIRST_NODE, 2);

    assertThatTheJobEndsWithoutAnotherMap();
  }

  @Test
  void fetchFailureThatArrivesAfterTheReplacementDiscardsNothing() {
    cluster.loseExecutor(1, false, false);
    cluster.addExecutor(3, FIRST_NODE, 2);

    failToReachTheFirstNode("sum1");
    cluster.pass(Duration.ofHours(1));

    assertThatTheJobEndsWithoutAnotherMap();
  }

  @Test
  void nothingWaitsWhileAnotherExecutorServesTheNode() {
    cluster.addExecutor(3, FIRST_NODE, 2);

    cluster.loseExecutor(1, false, false);
    failToReachTheFirstNode("sum1");

    assertThat(cluster.live()).containsExactly("sum0", "sum1");
    assertThatTheJobEndsWithoutAnotherMap();
  }

  @Test
  void filesAreGivenUpWhenTheReplacementLandsElsewhere() {
    cluster.loseExecutor(1, false, false);

    cluster.addExecutor(3, new NodeId("host3", 1), 2);

    assertThatTheFirstMapRunsAgain();
  }

  @Test
  void filesAreGivenUpWhenTheTimeRunsOut() {
    cluster.loseExecutor(1, false, false);

    cluster.pass(Duration.ofSeconds(30));

    assertThatTheFirstMapRunsAgain();
  }

  @Test
  void filesOfALostNodeAreNotWaitedFor() {
    cluster.scheduler.inbox().executorDisconnected(new ExecutorId(1));

    cluster.loseExecutor(1, false, true);

    assertThatTheFirstMapRunsAgain();
  }

  @Test
  void nodeThatOnlyTheDriverCanReachIsGivenUpAndThatCountsAsAnAttempt() {
    failToReachTheFirstNode("sum1");
    cluster.pass(UnservedNodes.NEWS_DELAY);
    assertThat(cluster.live()).containsExactly("sum0", "map0");
    cluster.succeed("map0");

    cluster.failFetch(cluster.task("sum1"), map, cluster.task("map0"), true);
    cluster.pass(UnservedNodes.NEWS_DELAY);
    cluster.pass(ActiveJobs.GRACE);

    assertThat(ManualCluster.failure(job).message()).contains("in 2 attempts");
  }
}
