package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Maps 0 and 2 run on executor 1, and maps 1 and 3 on executor 2. */
class RecoveryTest {
  private final ManualCluster cluster = ManualCluster.of(2, 4);
  private final ShuffleDefinition map = shuffle("map", 4);
  private final JobHandle job = cluster.submit(new FakeStage("sum", 2, map));

  @Test
  void filesOutliveTheirExecutor() {
    cluster.succeed("map0", "map1", "map3");
    cluster.addExecutor(3, new NodeId("host1", 1), 4);
    cluster.loseExecutor(1, false, false);
    cluster.succeed("map2");

    assertThat(cluster.live()).containsExactly("sum0", "sum1");
  }

  @Test
  void outputLostWhileItsStageRunsIsMadeAgainBeforeTheChildStarts() {
    cluster.succeed("map0", "map2", "map1");

    cluster.loseExecutor(1, false, true);
    cluster.succeed("map3");

    assertThat(cluster.live()).containsExactly("map0", "map2");
    cluster.finish();
    assertThat(updates(job)).containsExactly("map0", "map1", "map2", "map3", "sum0", "sum1");
  }

  @Test
  void successFromAnExecutorDeclaredLostIsIgnored() {
    Launch late = cluster.task("map0");
    cluster.loseExecutor(1, false, true);

    cluster.succeed(late, "");
    cluster.succeed("map1", "map2", "map3");

    assertThat(cluster.live()).containsExactly("map0");
  }

  @Test
  void unreadableFileRerunsOnlyItsMapAndTheReadersThatAreMissing() {
    cluster.succeed("map0", "map1", "map2", "map3", "sum0");

    cluster.failFetch("sum1", map, "map2");
    assertThat(cluster.live()).containsExactly("map2");
    cluster.succeed("map2");
    assertThat(cluster.live()).containsExactly("sum1");

    cluster.finish();
    assertThat(results(job)).containsExactly("sum0", "sum1");
  }

  @Test
  void failedFetchAfterAnExecutorsLossStillClearsItsNode() {
    cluster.succeed("map0", "map1", "map2", "map3", "sum1");
    cluster.loseExecutor(1, false, false);

    cluster.failFetch(cluster.task("sum0"), map, cluster.task("map0"), true);

    assertThat(cluster.live()).containsExactly("map0", "map2");
  }

  @Test
  void lossOfFilesThatIsReportedAfterTheExecutorsStillClearsItsNode() {
    ManualCluster one = ManualCluster.of(1, 1);
    ShuffleDefinition written = FakeStage.shuffle("written", 1);
    one.submit(new FakeStage("first", 1, written));
    one.finish();
    one.addExecutor(2, new NodeId("host1", 1), 1);
    one.loseExecutor(1, false, false);

    one.loseExecutor(1, false, true);

    one.submit(new FakeStage("second", 1, written));
    assertThat(one.live()).containsExactly("written0");
  }

  @Test
  void failedFetchOfAKilledTaskDiscardsNothing() {
    ManualCluster one = ManualCluster.of(1, 1);
    ShuffleDefinition written = FakeStage.shuffle("written", 1);
    JobHandle job = one.submit(new FakeStage("first", 1, written));
    one.succeed("written0");
    job.cancel("");

    one.failFetch("first0", written, "written0");

    one.submit(new FakeStage("second", 1, written));
    assertThat(one.live()).containsExactly("second0");
  }

  @Test
  void lateFetchFailureLeavesTheFreshOutputAndTheNewAttemptAlone() {
    cluster.succeed("map0", "map1", "map2", "map3");
    Launch lostMap = cluster.task("map0");
    Launch slowReader = cluster.task("sum1");
    cluster.failFetch("sum0", map, "map0");
    cluster.succeed("map0");

    cluster.failFetch(slowReader, map, lostMap, true);
    cluster.submit(new FakeStage("other", 1, map));

    assertThat(cluster.live()).containsExactly("sum0", "sum1", "other0");
  }

  @Test
  void successOfAnOldAttemptCompletesThePartitionAndKillsItsTwin() {
    cluster.succeed("map0", "map1", "map2", "map3");
    Launch old = cluster.task("sum1");
    cluster.failFetch("sum0", map, "map0");
    cluster.succeed("map0");

    cluster.succeed(old, "old");

    assertThat(cluster.wasKilled(cluster.task("sum1"))).isTrue();
    cluster.finish();
    assertThat(results(job)).containsExactly("sum0", "sum1old");
    assertThat(updates(job)).containsOnlyOnce("sum1old").doesNotContain("sum1");
  }

  @Test
  void partitionThatSucceedsWhileTheNextAttemptIsPreparedIsNotLaunched() {
    cluster.succeed("map0", "map1", "map2", "map3");
    cluster.failFetch("sum0", map, "map0");
    cluster.holdPreparations(true);
    cluster.succeed("map0", "sum1");

    cluster.holdPreparations(false);

    assertThat(cluster.live()).containsExactly("sum0");
  }

  @Test
  void jobThatEndsStopsTheRepairThatOnlyItNeeded() {
    cluster.succeed("map0", "map1", "map2", "map3");
    Launch old = cluster.task("sum1");
    cluster.failFetch("sum0", map, "map0");
    cluster.succeed("map0", "sum0");
    cluster.failFetch("sum1", map, "map1");

    cluster.succeed(old, "");

    assertThat(cluster.wasKilled(cluster.task("map1"))).isTrue();
    cluster.finish();
    assertThat(results(job)).containsExactly("sum0", "sum1");
  }

  @Test
  void stageThatNeverGetsItsInputFailsWithTheFirstCause() {
    cluster.succeed("map0", "map1", "map2", "map3", "sum1");

    for (int attempt = 0; attempt < 4; attempt++) {
      while (!cluster.live().contains("sum0")) {
        cluster.succeed(cluster.live().get(0));
      }
      cluster.failFetch("sum0", map, "map0");
    }

    assertThat(failure(job).message())
        .isEqualTo(
            "Stage 1 (sum) could not read its shuffle input in 4 attempts"
                + " (spark.stage.maxConsecutiveAttempts). The first cause: File 0 is unreadable.");
  }

  @Test
  void oldDamageFoundOneNodeAtATimeDoesNotUseUpAttempts() {
    ManualCluster wide = ManualCluster.of(8, 1);
    ShuffleDefinition spread = shuffle("map", 8);
    JobHandle survivor = wide.submit(new FakeStage("sum", 1, spread));
    IntStream.range(0, 8).forEach(i -> wide.succeed("map" + i));

    for (int i = 0; i < 8; i++) {
      wide.failFetch("sum0", spread, "map" + i);
      wide.succeed("map" + i);
    }
    wide.succeed("sum0");

    assertThat(results(survivor)).containsExactly("sum0");
  }

  @Test
  void damageThatStrikesAllRepairedFilesAtOnceUsesUpOneMoreAttempt() {
    ManualCluster wide = ManualCluster.of(8, 1);
    ShuffleDefinition spread = shuffle("map", 8);
    JobHandle survivor = wide.submit(new FakeStage("sum", 1, spread));
    IntStream.range(0, 8).forEach(i -> wide.succeed("map" + i));

    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 8; i++) {
        wide.failFetch("sum0", spread, "map" + i);
        List.copyOf(wide.live()).stream()
            .filter(task -> task.startsWith("map"))
            .forEach(wide::succeed);
      }
    }
    wide.succeed("sum0");

    assertThat(results(survivor)).containsExactly("sum0");
  }

  @Test
  void secondBadFileOnANodeRerunsTheRestThere() {
    ManualCluster single = ManualCluster.of(1, 4);
    single.submit(new FakeStage("sum", 1, map));
    single.succeed("map0", "map1", "map2", "map3");
    single.failFetch("sum0", map, "map0");
    single.succeed("map0");

    single.failFetch("sum0", map, "map1");

    assertThat(single.live()).contains("map1", "map2", "map3");
  }

  @Test
  void mapRerunForALaterJobIsNotCountedAgain() {
    cluster.finish();
    cluster.loseExecutor(1, false, true);

    JobHandle later = cluster.submit(new FakeStage("later", 1, map));

    assertThat(cluster.live()).containsExactly("map0", "map2");
    cluster.finish();
    assertThat(updates(later)).containsExactly("later0");
  }
}
