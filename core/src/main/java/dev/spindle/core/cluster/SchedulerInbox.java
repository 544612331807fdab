package dev.spindle.core.cluster;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How a backend reaches the scheduler. Thread-safe; no call waits. */
public interface SchedulerInbox {
  void executorAdded(ExecutorInfo executor);

  /**
   * The executor will soon be taken away. It gets no more tasks, but finishes those it has begun.
   */
  default void executorDraining(ExecutorId executor) {}

  /** The executor stopped answering. It gets no more tasks; {@link #executorLost} will follow. */
  void executorDisconnected(ExecutorId executor);

  void executorLost(ExecutorId executor, ExecutorLoss loss);

  void received(ExecutorId executor, List<ExecutorReport> reports);

  /** Completes on the scheduler's thread, so what depends on the answer must not block. */
  CompletableFuture<Boolean> mayCommit(long taskId);

  /** No executor will come again. Running and later jobs fail with this message. */
  void clusterFailed(String message);
}
