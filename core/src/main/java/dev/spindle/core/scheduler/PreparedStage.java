package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import java.util.List;

/**
 * A stage attempt in the form that is sent to executors, with one task for each partition asked
 * for.
 */
@SuppressWarnings("ArrayRecordComponent") // Opaque payloads, never compared.
public record PreparedStage(byte[] code, List<Task> tasks) {
  /** A task's splits, the executors that have its input cached, and the hosts that store it. */
  public record Task(
      int partition,
      byte[] input,
      List<ExecutorId> preferredExecutors,
      List<String> preferredHosts) {}
}
