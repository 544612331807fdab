package dev.spindle.core.cluster;

/** What an executor tells the driver. Reports arrive in order. */
public sealed interface ExecutorReport {
  record TaskEnded(long taskId, TaskOutcome outcome, TaskMetrics metrics)
      implements ExecutorReport {}

  /** The executor can serve a chunk of a broadcast. */
  record BlockAdded(BlockId block) implements ExecutorReport {}

  /** What a cached partition takes on the executor, now that it was stored or moved. */
  record BlockSized(BlockId block, long memoryBytes, long diskBytes) implements ExecutorReport {}

  /** The executor no longer holds a block that one of its tasks had cached. */
  record BlockDropped(BlockId block) implements ExecutorReport {}
}
