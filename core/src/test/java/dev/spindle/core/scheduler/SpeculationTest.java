package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpeculationTest {
  private static final Map<String, String> SETTINGS =
      Map.of("spark.speculation", "true", "spark.speculation.quantile", "0.5");
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final ManualCluster cluster = new ManualCluster(SETTINGS).withExecutors(2, 2);
  private Launch original;
  private Launch copy;

  /** Lets partition 0 of a stage of two succeed, and partition 1 be slow until it is copied. */
  private void straggle(String stage) {
    original = cluster.task(stage + 1);
    cluster.succeedIn(SECOND, stage + 0);
    cluster.pass(Duration.ofSeconds(4));
    copy = cluster.task(stage + 1);
    assertThat(copy.executor()).isNotEqualTo(original.executor());
  }

  @Test
  void taskIsCopiedOnceAfterTheQuantileAndAMultipleOfTheMedian() {
    cluster.submit(new FakeStage("r", 4));
    cluster.succeedIn(SECOND, "r0");
    cluster.pass(Duration.ofSeconds(5));
    assertThat(cluster.launches).hasSize(4);
    cluster.succeedIn(SECOND.multipliedBy(2), "r1");
    cluster.succeedIn(SECOND.multipliedBy(5), "r2");
    cluster.pass(SECOND);
    assertThat(cluster.launches).hasSize(4);

    cluster.pass(Duration.ofMillis(100));
    assertThat(cluster.live()).containsExactly("r3", "r3");
    assertThat(cluster.task("r3").attemptNumber()).isEqualTo(1);
    cluster.pass(Duration.ofHours(1));
    assertThat(cluster.launches).hasSize(5);
  }

  @Test
  void nothingIsCopiedByDefaultOrOntoTheSameNode() {
    for (ManualCluster plain :
        List.of(ManualCluster.of(2, 2), new ManualCluster(SETTINGS).withExecutors(1, 4))) {
      plain.submit(new FakeStage("r", 2));
      plain.succeedIn(SECOND, "r0");
      plain.pass(Duration.ofHours(1));

      assertThat(plain.live()).containsExactly("r1");
    }
  }

  @Test
  void firstToSucceedCountsAndTheOtherIsKilled() {
    JobHandle job = cluster.submit(new FakeStage("r", 2));
    straggle("r");

    cluster.succeed(copy, "copy");
    assertThat(cluster.wasKilled(original)).isTrue();
    cluster.succeed(original, "late");

    assertThat(results(job)).containsExactly("r0", "r1copy");
    assertThat(updates(job)).containsExactly("r0", "r1copy");
  }

  @Test
  void failureOfOneLeavesTheTaskToTheOther() {
    JobHandle job = cluster.submit(new FakeStage("r", 2));
    straggle("r");

    cluster.end(original, new TaskOutcome.Failed(true, "", ManualCluster.NOTHING));
    assertThat(cluster.live()).containsExactly("r1");
    cluster.succeed(copy, "");

    assertThat(results(job)).containsExactly("r0", "r1");
  }

  @Test
  void onlyOneMayCommitAndADeniedCopyIsNotRepeated() {
    cluster.submit(new FakeStage("r", 2));
    straggle("r");
    assertThat(cluster.mayCommit(original)).isTrue();
    assertThat(cluster.mayCommit(copy)).isFalse();

    cluster.end(copy, new TaskOutcome.CommitDenied());
    cluster.pass(Duration.ofHours(1));
    assertThat(cluster.launches).hasSize(3);
    cluster.loseExecutor(original.executor(), false, false);

    assertThat(cluster.mayCommit(cluster.task("r1"))).isTrue();
  }

  @Test
  void jobWhoseCopyFailedToFetchEndsWithTheOriginalAndStopsTheRepair() {
    ShuffleDefinition map = shuffle("map", 1);
    JobHandle job = cluster.submit(new FakeStage("r", 2, map));
    cluster.succeed("map0");
    straggle("r");
    cluster.failFetch(copy, map, cluster.task("map0"), false);

    cluster.succeed(original, "");
    assertThat(cluster.wasKilled(cluster.task("map0"))).isTrue();
    cluster.end(cluster.task("map0"), new TaskOutcome.Killed(""));
    assertThat(results(job)).containsExactly("r0", "r1");

    JobHandle later = cluster.submit(new FakeStage("later", 1, map));
    cluster.finish();
    assertThat(results(later)).containsExactly("later0");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mapRunsAgainExactlyIfTheWinnersNodeIsLost(boolean winnerIsLost) {
    cluster.addExecutor(3, new NodeId("host3", 1), 2);
    cluster.submit(new FakeStage("r", 1, shuffle("map", 2), shuffle("other", 1)));
    straggle("map");
    cluster.succeed(copy, "");
    if (winnerIsLost) {
      cluster.end(original, new TaskOutcome.Killed(""));
    }
    cluster.loseExecutor((winnerIsLost ? copy : original).executor(), false, true);

    cluster.finish();

    assertThat(cluster.launches)
        .filteredOn(task -> task.label().equals("map1"))
        .hasSize(winnerIsLost ? 3 : 2);
  }
}
