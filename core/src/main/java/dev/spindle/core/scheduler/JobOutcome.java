package dev.spindle.core.scheduler;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended.
 *
 * @param results in the order of the request's partitions; empty after a failure
 * @param accumulatorUpdates of tasks that succeeded and were not rolled back. Each partition of a
 *     stage appears in one outcome only, however often it ran.
 */
public record JobOutcome(
    List<byte[]> results, List<byte[]> accumulatorUpdates, @Nullable Failure failure) {
  /**
   * Why a job did not succeed.
   *
   * @param message complete for the user
   * @param cause what the driver threw while preparing a stage, if that was the reason
   * @param taskException the serialized exception of the task that was the reason, or empty
   */
  @SuppressWarnings("ArrayRecordComponent") // An opaque payload, never compared.
  public record Failure(
      String message, boolean cancelled, @Nullable Throwable cause, byte[] taskException) {}
}
