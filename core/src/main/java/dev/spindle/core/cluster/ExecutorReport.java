package dev.spindle.core.cluster;

import java.util.Map;

/** What an executor tells the driver. Reports arrive in order. */
public sealed interface ExecutorReport {
  record TaskEnded(long taskId, TaskOutcome outcome, TaskMetrics metrics)
      implements ExecutorReport {}

  /**
   * The cached partitions that a task read, or computed to their end, with a fingerprint of each.
   * It comes just before the task's success.
   */
  record BlocksSeen(long taskId, Map<BlockId, Long> fingerprints) implements ExecutorReport {
    /** In place of the fingerprint of a copy that the driver led the task to. */
    public static final long AS_LISTED = 0;
  }

  /** The executor can serve a chunk of a broadcast. */
  record BlockAdded(BlockId block) implements ExecutorReport {}

  /** What a cached partition takes on the executor, now that it was stored or moved. */
  record BlockSized(BlockId block, long memoryBytes, long diskBytes) implements ExecutorReport {}

  /** The executor no longer holds a block that one of its tasks had cached. */
  record BlockDropped(BlockId block) implements ExecutorReport {}
}
