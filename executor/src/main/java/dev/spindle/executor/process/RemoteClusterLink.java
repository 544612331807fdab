package dev.spindle.executor.process;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.BlockSink;
import dev.spindle.core.cluster.ClusterLink;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.ShuffleRange;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.executor.transfer.BlockFetcher;
import dev.spindle.executor.transport.Names;
import dev.spindle.executor.transport.Reports;
import dev.spindle.proto.ExecutorMessage;
import dev.spindle.proto.ExecutorMessage.Question;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The way to the driver and to peers, over gRPC. */
final class RemoteClusterLink implements ClusterLink {
  private final Consumer<List<ExecutorMessage>> toDriver;
  private final Questions questions;
  private final BlockFetcher fetcher;
  private final Duration timeout;

  RemoteClusterLink(
      Consumer<List<ExecutorMessage>> toDriver,
      Questions questions,
      BlockFetcher fetcher,
      Duration timeout) {
    this.toDriver = toDriver;
    this.questions = questions;
    this.fetcher = fetcher;
    this.timeout = timeout;
  }

  @Override
  public void report(ExecutorReport report) {
    // Shutdown hooks close file systems under running tasks. The driver is about to lose this
    // executor, and will then judge its tasks by the true cause.
    if (isFailure(report) && isJvmShuttingDown()) {
      return;
    }
    toDriver.accept(Reports.toWire(report));
  }

  @Override
  public boolean mayCommit(long taskId) throws IOException {
    return questions.ask(Question.newBuilder().setMayCommitTask(taskId), timeout).getMayCommit();
  }

  @Override
  public InputStream fetchShuffle(NodeId node, ShuffleRange range) throws IOException {
    return fetcher.fetchShuffle(node, range);
  }

  @Override
  public List<ExecutorId> holdersOf(BlockId block) throws IOException {
    List<Integer> holders =
        questions
            .ask(Question.newBuilder().setHoldersOf(Names.toWire(block)), timeout)
            .getHoldersList();
    return fetcher.nearestFirst(holders.stream().map(ExecutorId::new).toList());
  }

  @Override
  public Optional<InputStream> fetchBlock(BlockId block, ExecutorId holder) throws IOException {
    return fetcher.fetchBlock(block, holder);
  }

  @Override
  public BlockSink sendBlock(BlockId block, long tag, ExecutorId target) throws IOException {
    return fetcher.sendBlock(block, tag, target);
  }

  @Override
  public Map<ExecutorId, NodeId> peers() {
    return fetcher.peerNodes();
  }

  private static boolean isFailure(ExecutorReport report) {
    return report instanceof ExecutorReport.TaskEnded ended
        && (ended.outcome() instanceof TaskOutcome.Failed
            || ended.outcome() instanceof TaskOutcome.FetchFailed);
  }

  /** Hooks start in no set order, so a flag set by one of ours could come too late. */
  private static boolean isJvmShuttingDown() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException shuttingDown) {
      return true;
    }
  }
}
