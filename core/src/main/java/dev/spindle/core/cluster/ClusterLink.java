package dev.spindle.core.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An executor's way to the driver and to its peers. Thread-safe. Every wait, those of the returned
 * streams included, can be interrupted and has a deadline on progress, after which it throws {@link
 * IOException}.
 */
public interface ClusterLink {
  /** Queues a report for the driver, without waiting. */
  void report(ExecutorReport report);

  /** Asks whether this attempt may commit its partition's output. */
  boolean mayCommit(long taskId) throws IOException;

  /**
   * Starts fetching {@link BlockServer#openShuffle} from any live executor of the node, and returns
   * without waiting for data. A bounded amount is read ahead. Closing the stream early cancels the
   * fetch.
   */
  InputStream fetchShuffle(NodeId node, ShuffleRange range) throws IOException;

  /** Asks the driver who holds a block. Executors of this node come first. */
  List<ExecutorId> holdersOf(BlockId block) throws IOException;

  /**
   * Calls {@link BlockServer#openBlock} at a peer or the driver. Empty also if the peer is gone.
   */
  Optional<InputStream> fetchBlock(BlockId block, ExecutorId holder) throws IOException;

  /** Calls {@link BlockServer#receiveBlock} at a peer or the driver. */
  BlockSink sendBlock(BlockId block, long tag, ExecutorId target) throws IOException;

  /** The other live executors. Does not wait. */
  Map<ExecutorId, NodeId> peers();
}
