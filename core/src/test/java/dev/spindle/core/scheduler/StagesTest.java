package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.now;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.texts;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.MapLocations;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.console.RunSummary;
import dev.spindle.core.event.status.JobStatus;
import dev.spindle.core.event.status.State;
import dev.spindle.core.event.status.TaskTotals;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StagesTest {
  private final ManualCluster cluster = ManualCluster.of(2, 4);
  private final ShuffleDefinition map = shuffle("map", 2);

  @Test
  void childStartsOnceEveryMapOutputIsThereAndIsToldWhere() {
    FakeStage sum = new FakeStage("sum", 2, map);
    JobHandle job = cluster.submit(sum);
    cluster.succeed("map1");
    assertThat(cluster.live()).containsExactly("map0");

    cluster.finish();

    MapLocations locations = sum.locationsSeen.get(0).get(map.shuffleId());
    assertThat(locations.taskIds())
        .containsExactly(cluster.task("map0").id(), cluster.task("map1").id());
    assertThat(locations.nodes()).extracting(NodeId::host).containsExactly("host1", "host2");
    assertThat(results(job)).containsExactly("sum0", "sum1");
    assertThat(updates(job)).containsExactly("map0", "map1", "sum0", "sum1");
  }

  @Test
  void resultsComeInTheOrderAskedFor() {
    JobHandle job =
        cluster.submit(new JobRequest(new FakeStage("r", 9), new int[] {7, 2}, Map.of()));
    cluster.succeed("r2");
    CompletableFuture<Map<Integer, byte[]>> soFar = job.finishedResults();
    cluster.succeed("r7");
    CompletableFuture<Map<Integer, byte[]>> atTheEnd = job.finishedResults();
    cluster.settle();

    assertThat(results(job)).containsExactly("r7", "r2");
    assertThat(now(soFar)).containsOnlyKeys(2);
    assertThat(texts(List.of(now(atTheEnd).get(7)))).containsExactly("r7");
  }

  @Test
  void laterJobReusesAFinishedShuffleWithoutCountingItAgain() {
    cluster.submit(new FakeStage("first", 1, map));
    cluster.finish();

    JobHandle second = cluster.submit(new FakeStage("second", 1, map));

    assertThat(cluster.live()).containsExactly("second0");
    cluster.finish();
    assertThat(updates(second)).containsExactly("second0");
  }

  @Test
  void jobThatUsesAnActiveJobsFinishedShuffleCarriesItsUpdates() {
    JobHandle slow = cluster.submit(new FakeStage("slow", 1, map));
    cluster.succeed("map0", "map1");
    JobHandle quick = cluster.submit(new FakeStage("quick", 1, map));

    cluster.succeed("quick0", "slow0");

    assertThat(updates(quick)).containsExactly("map0", "map1", "quick0");
    assertThat(updates(slow)).containsExactly("slow0");
  }

  @Test
  void removedShuffleIsDeletedOncePerNodeAndForgotten() {
    cluster.addExecutor(3, new NodeId("host1", 1), 1);
    cluster.submit(new FakeStage("first", 1, map));
    cluster.finish();

    cluster.scheduler.removeShuffle(map.shuffleId());
    cluster.submit(new FakeStage("second", 1, map));

    assertThat(cluster.sent(ExecutorCommand.RemoveShuffle.class)).hasSize(2);
    assertThat(cluster.live()).containsExactly("map0", "map1");
  }

  @Test
  void shuffleBehindACacheRunsOnlyIfTheCacheHasAHole() {
    ManualCluster strict =
        new ManualCluster(Map.of("spark.stage.maxConsecutiveAttempts", "1")).withExecutors(1, 2);
    FakeStage read = new FakeStage("read", 1, map);
    read.behindCache.add(map);
    JobHandle job = strict.submit(read);
    assertThat(strict.live()).containsExactly("read0");

    strict.end(
        strict.task("read0"),
        new TaskOutcome.FetchFailed(map.shuffleId(), TaskOutcome.FetchFailed.NO_MAP, 0, false, ""));

    assertThat(strict.live()).containsExactly("map0", "map1");
    strict.finish();
    assertThat(results(job)).containsExactly("read0");
  }

  @Test
  void jobWithNoPartitionsEndsAtOnceAndRunsNothing() {
    assertThat(results(cluster.submit(new FakeStage("none", 0, map)))).isEmpty();
    assertThat(cluster.launches).isEmpty();
  }

  @Test
  void shuffleWithNoMapsIsComplete() {
    cluster.submit(new FakeStage("sum", 1, shuffle("none", 0, map)));

    assertThat(cluster.live()).containsExactly("sum0");
  }

  @Test
  void deepChainOfDiamondsIsWalkedInLinearTime() {
    int depth = 10_000;
    AtomicInteger visits = new AtomicInteger();
    ShuffleDefinition older = shuffle("first", 1);
    ShuffleDefinition newer = shuffle("second", 1);
    for (int i = 0; i < depth; i++) {
      FakeStage step =
          new FakeStage("step", 1, older, newer) {
            @Override
            public List<ShuffleDefinition> requiredInputs() {
              visits.incrementAndGet();
              return inputs();
            }
          };
      older = newer;
      newer = step.shuffled();
    }

    JobHandle job = cluster.submit(new FakeStage("last", 1, newer));
    cluster.finish();

    assertThat(results(job)).containsExactly("last0");
    assertThat(cluster.launches).hasSize(depth + 3);
    assertThat(visits.get()).isLessThanOrEqualTo(3 * depth);
  }

  @Test
  void earlierJobGetsFreedSlotsFirst() {
    ManualCluster small = ManualCluster.of(1, 1);
    small.submit(new FakeStage("a", 2));
    small.submit(new FakeStage("b", 2));

    small.finish();

    assertThat(small.launches)
        .extracting(ManualCluster.Launch::label)
        .containsExactly("a0", "a1", "b0", "b1");
  }

  @Test
  void stageThatCannotBePreparedFailsOnlyItsJob() {
    SpindleException cause = new SpindleException("The closure cannot be serialized.");
    JobHandle healthy = cluster.submit(new FakeStage("healthy", 1));
    JobHandle broken =
        cluster.submit(
            new FakeStage("broken", 1) {
              @Override
              public PreparedStage prepare(
                  int[] partitions,
                  Map<Integer, MapLocations> locations,
                  Map<String, String> properties) {
                throw cause;
              }
            });
    cluster.finish();

    assertThat(failure(broken).message()).isEqualTo("The closure cannot be serialized.");
    assertThat(failure(broken).cause()).isSameAs(cause);
    assertThat(results(healthy)).containsExactly("healthy0");
  }

  @Test
  void lineageThatThrowsFailsOnlyItsJob() {
    FakeStage throwing =
        new FakeStage("broken", 1) {
          @Override
          public List<ShuffleDefinition> requiredInputs() {
            throw new IllegalStateException("no partitions");
          }
        };
    JobHandle broken = cluster.submit(new FakeStage("sum", 1, map, throwing.shuffled()));
    JobHandle healthy = cluster.submit(new FakeStage("healthy", 1, map));
    cluster.finish();

    assertThat(failure(broken).message()).contains("no partitions");
    assertThat(results(healthy)).containsExactly("healthy0");
  }

  @Test
  void resultsPastTheLimitFailTheJobAndNameTheAction() {
    ManualCluster limited =
        new ManualCluster(Map.of("spark.driver.maxResultSize", "16")).withExecutors(1, 1);
    JobHandle fits = limited.submit(new FakeStage("collect", 2, shuffle("mapsDoNotCount", 9)));
    JobHandle tooLarge = limited.submit(new FakeStage("collect", 9));

    limited.finish();

    assertThat(results(fits)).hasSize(2);
    assertThat(failure(tooLarge).message())
        .startsWith(
            "The results of collect reached 24 B, more than spark.driver.maxResultSize (16 B).");
  }

  @Test
  void cachedBlockIsKnownFromItsTasksSuccessUntilItIsDroppedOrLost() {
    BlockId first = BlockId.ofPartition(5, 0);
    BlockId second = BlockId.ofPartition(5, 1);
    cluster.submit(new FakeStage("r", 2));
    cluster.succeed(cluster.task("r0"), "", first);
    cluster.succeed(cluster.task("r1"), "", second);
    assertThat(cluster.blocks.locations(first)).containsExactly(new ExecutorId(1));

    cluster.report(1, new ExecutorReport.BlockDropped(first));
    assertThat(cluster.blocks.locations(first)).isEmpty();
    assertThat(cluster.blocks.locations(second)).containsExactly(new ExecutorId(2));

    cluster.loseExecutor(2, false, false);
    assertThat(cluster.blocks.locations(second)).isEmpty();
  }

  @Test
  void removedBlocksAreForgottenAndAllExecutorsAreTold() {
    BlockId block = BlockId.ofPartition(5, 0);
    cluster.blocks.add(block, new ExecutorId(1));

    CompletableFuture<Void> removal = cluster.scheduler.removeBlocks(BlockId.Kind.RDD, 5);
    cluster.settle();

    assertThat(removal).isCompleted();
    assertThat(cluster.blocks.locations(block)).isEmpty();
    assertThat(cluster.sent(ExecutorCommand.RemoveBlocks.class)).hasSize(2);
  }

  @Test
  void statusIsUpToDateWhenTheOutcomeIsSeen() {
    JobHandle job =
        cluster.submit(
            new FakeStage("sum", 1, map)
                .request(Map.of(JobRequest.GROUP, "g", JobRequest.TAGS, "x,y")));
    CompletableFuture<JobStatus> seen =
        job.outcome().thenApply(outcome -> cluster.status.job(0).orElseThrow());
    cluster.fail("map0");
    cluster.succeed("map1");
    assertThat(cluster.status.activeStageIds()).containsExactly(0);
    assertThat(cluster.status.stage(0).orElseThrow().tasks())
        .extracting(TaskTotals::running, TaskTotals::succeeded, TaskTotals::failed)
        .containsExactly(1, 1L, 1L);

    cluster.finish();

    assertThat(now(seen))
        .extracting(JobStatus::stageIds, JobStatus::state)
        .containsExactly(List.of(0, 1), State.SUCCEEDED);
    assertThat(cluster.status.jobIdsForGroup("g")).containsExactly(0);
    assertThat(cluster.status.jobIdsForTag("y")).containsExactly(0);
    assertThat(RunSummary.describe(cluster.status.application()))
        .startsWith("1 jobs, 2 stages, 3 tasks;");
  }
}
