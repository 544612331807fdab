package dev.spindle.core.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * An executor's way to the driver and to its peers. Thread-safe. Every wait, reads of the returned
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

  /**
   * Opens {@link BlockServer#openBlock} at some other holder, the driver included, if one answers.
   */
  Optional<InputStream> fetchBlock(BlockId block) throws IOException;
}
