package dev.spindle.core.scheduler;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A submitted job. Thread-safe. */
public interface JobHandle {
  int jobId();

  /**
   * Always completes normally, on the scheduler's thread. A job that fails or is cancelled first
   * gives its running tasks a short time to end, so that the caller's clean-up does not race with
   * them.
   */
  CompletableFuture<JobOutcome> outcome();

  /** The results so far by partition, for approximate actions. */
  CompletableFuture<Map<Integer, byte[]>> finishedResults();

  void cancel(String reason);
}
