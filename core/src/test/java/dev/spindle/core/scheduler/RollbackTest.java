package dev.spindle.core.scheduler;

import static dev.spindle.core.scheduler.FakeStage.shuffle;
import static dev.spindle.core.scheduler.ManualCluster.results;
import static dev.spindle.core.scheduler.ManualCluster.updates;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.scheduler.ManualCluster.Launch;
import java.util.List;
import org.junit.jupiter.api.Test;

class RollbackTest {
  private static final int RDD = 7;

  private final ManualCluster cluster = ManualCluster.of(1, 8);
  private final ShuffleDefinition random = shuffle("random", 2);

  @Test
  void changedOutputDiscardsResultsAndUpdatesThatCameFromTheOldOne() {
    JobHandle job = cluster.submit(new FakeStage("sum", 2, random));
    cluster.succeed("random0", "random1", "sum0");

    rerunDifferently("sum1");

    assertThat(cluster.live()).containsExactly("sum0", "sum1");
    cluster.succeed(cluster.task("sum0"), "new");
    cluster.succeed(cluster.task("sum1"), "new");
    assertThat(results(job)).containsExactly("sum0new", "sum1new");
    assertThat(updates(job)).containsExactly("random0new", "random1", "sum0new", "sum1new");
  }

  @Test
  void changeIsNoticedAfterALostNodeToo() {
    cluster.submit(new FakeStage("sum", 2, random));
    cluster.succeed("random0", "random1", "sum0");
    cluster.loseExecutor(1, false, true);
    cluster.addExecutor(2, new NodeId("host2", 1), 8);
    cluster.failFetch(cluster.task("sum1"), random, cluster.task("random0"), true);

    cluster.succeed("random0");
    cluster.succeed(cluster.task("random1"), "new");

    assertThat(cluster.live()).containsExactly("sum0", "sum1");
  }

  @Test
  void lateSuccessAgainstTheOldOutputIsIgnored() {
    JobHandle job = cluster.submit(new FakeStage("sum", 2, random));
    cluster.succeed("random0", "random1");
    Launch stale = cluster.task("sum0");
    rerunDifferently("sum1");
    assertThat(cluster.wasKilled(stale)).isTrue();

    cluster.succeed(stale, "stale");
    cluster.finish();

    assertThat(results(job)).containsExactly("sum0", "sum1");
  }

  @Test
  void rollbackReachesTheShufflesOfFinishedJobsAndTheirConsumers() {
    ShuffleDefinition far = shuffle("far", 1, shuffle("near", 1, random));
    ShuffleDefinition unrelated = shuffle("unrelated", 1);
    cluster.submit(new FakeStage("first", 1, far, unrelated));
    cluster.finish();
    cluster.submit(new FakeStage("second", 1, random));
    rerunDifferently("second0");
    cluster.finish();
    cluster.launches.clear();

    cluster.submit(new FakeStage("third", 1, far, unrelated));
    cluster.finish();

    assertThat(cluster.launches)
        .extracting(Launch::label)
        .containsExactly("near0", "far0", "third0");
  }

  @Test
  void anotherActiveJobStartsAgainToo() {
    JobHandle bystander = cluster.submit(new FakeStage("other", 2, shuffle("mid", 1, random)));
    cluster.submit(new FakeStage("sum", 1, random));
    cluster.succeed("random0", "random1", "mid0");
    cluster.succeed(cluster.task("other0"), "stale");

    rerunDifferently("sum0");

    assertThat(cluster.live()).contains("mid0");
    cluster.finish();
    assertThat(results(bystander)).containsExactly("other0", "other1");
    assertThat(updates(bystander)).containsOnlyOnce("mid0");
  }

  @Test
  void blocksCachedFromTheOldOutputAreDroppedAndOthersAreKept() {
    BlockId derived = BlockId.ofPartition(RDD, 0);
    BlockId independent = BlockId.ofPartition(RDD + 1, 0);
    cluster.submit(caching(new FakeStage("load", 1), RDD + 1));
    cluster.succeed(cluster.task("load0"), "", independent);
    cluster.submit(caching(new FakeStage("join", 1, random), RDD, RDD + 1));
    cluster.succeed("random0", "random1");
    cluster.succeed(cluster.task("join0"), "", derived);
    cluster.submit(new FakeStage("sum", 1, random));

    rerunDifferently("sum0");

    assertThat(cluster.blocks.locations(derived)).isEmpty();
    assertThat(cluster.blocks.locations(independent)).isNotEmpty();
    assertThat(cluster.sent(ExecutorCommand.RemoveBlocks.class))
        .containsExactly(new ExecutorCommand.RemoveBlocks(BlockId.Kind.RDD, RDD));
  }

  @Test
  void noTaskUsesACacheWhileAStaleTaskCouldStillFillIt() {
    cluster.submit(caching(new FakeStage("sum", 2, random), RDD));
    cluster.succeed("random0", "random1");
    Launch stale = cluster.task("sum0");
    rerunDifferently("sum1");
    assertThat(cluster.task("sum0")).isEqualTo(stale);
    cluster.batches.clear();

    cluster.succeed(stale, "", BlockId.ofPartition(RDD, 0));

    assertThat(cluster.blocks.locations(BlockId.ofPartition(RDD, 0))).isEmpty();
    assertThat(cluster.batches.get(0))
        .containsExactly(new ExecutorCommand.RemoveBlocks(BlockId.Kind.RDD, RDD));
    assertThat(cluster.live()).containsExactly("sum0", "sum1");
  }

  private static FakeStage caching(FakeStage stage, Integer... rddIds) {
    stage.cachedRddIds = List.of(rddIds);
    return stage;
  }

  private void rerunDifferently(String reader) {
    cluster.failFetch(reader, random, "random0");
    cluster.succeed(cluster.task("random0"), "new");
  }
}
