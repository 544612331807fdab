package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.ManualCluster.failure;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CachedVersionsTest {
  private static final int RDD = 7;
  private static final BlockId BLOCK = BlockId.ofPartition(RDD, 0);

  private final ManualCluster cluster = ManualCluster.of(2, 1);
  private final ShuffleDefinition earlier = reading(new FakeStage("map", 1)).shuffled();

  @Test
  void partitionThatComesOutTheSameCostsNothing() {
    JobHandle job = cluster.submit(reading(new FakeStage("join", 1, earlier)));
    cache("map0", "old");
    evict();

    cache("join0", "old");

    assertThat(results(job)).containsExactly("join0old");
  }

  @Test
  void changedPartitionSendsItsEarlierReadersBack() {
    JobHandle job = cluster.submit(reading(new FakeStage("join", 1, earlier)));
    cache("map0", "old");
    evict();

    cache("join0", "other");

    assertThat(cluster.live()).containsExactly("map0");
    cache("map0", "new");
    use("join0", "new");
    assertThat(results(job)).containsExactly("join0new");
  }

  @Test
  void onlyReaderOfAChangedPartitionGoesOn() {
    cluster.submit(reading(new FakeStage("count", 1)));
    cache("count0", "old");
    evict();
    JobHandle job = cluster.submit(reading(new FakeStage("save", 1)));

    cache("save0", "new");

    assertThat(results(job)).containsExactly("save0new");
  }

  @Test
  void secondOfTwoTasksThatComputeItAtOnceRunsAgainAlone() {
    JobHandle job = cluster.submit(reading(new FakeStage("union", 2)));
    ExecutorId first = new ExecutorId(cluster.task("union0").executor());
    cache("union0", "first");

    cache("union1", "second");

    assertThat(cluster.blocks.locations(BLOCK)).containsExactly(first);
    use("union1", "first");
    assertThat(results(job)).containsExactly("union0first", "union1first");
  }

  @Test
  void partitionThatNeverFitsIsNotCompared() {
    JobHandle job = cluster.submit(reading(new FakeStage("join", 1, earlier)));
    use("map0", "one");

    use("join0", "another");

    assertThat(results(job)).containsExactly("join0another");
  }

  @Test
  void partitionThatKeepsChangingFailsTheJobWithARemedy() {
    JobHandle job = cluster.submit(reading(new FakeStage("join", 1, earlier)));

    for (int round = 0; round < 4; round++) {
      cache("map0", "early" + round);
      evict();
      cache("join0", "late" + round);
    }

    assertThat(failure(job).message()).contains("cached RDD 7", "4 times", "checkpoint it");
  }

  private static FakeStage reading(FakeStage stage) {
    stage.cachedRddIds = List.of(RDD);
    return stage;
  }

  private void cache(String label, String version) {
    use(label, version, BLOCK);
  }

  private void use(String label, String version, BlockId... cached) {
    Launch task = cluster.task(label);
    cluster.report(
        task.executor(),
        new ExecutorReport.BlocksSeen(task.id(), Map.of(BLOCK, (long) version.hashCode())));
    cluster.succeed(task, version, cached);
  }

  private void evict() {
    for (ExecutorId holder : cluster.blocks.locations(BLOCK)) {
      cluster.report(holder.number(), new ExecutorReport.BlockDropped(BLOCK));
    }
  }
}
