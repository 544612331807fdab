package dev.spindle.core.cluster;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a task attempt ended, sorted by what the scheduler does next. */
@SuppressWarnings("ArrayRecordComponent") // Opaque payloads, never compared.
public sealed interface TaskOutcome {
  /**
   * The task ran to its end.
   *
   * @param result of any size; empty for a map task
   * @param mapStatus null for a result task
   * @param accumulatorUpdates empty if there are none
   */
  record Succeeded(
      byte[] result,
      @Nullable MapStatus mapStatus,
      byte[] accumulatorUpdates,
      List<BlockId> cachedBlocks,
      List<Replica> replicas)
      implements TaskOutcome {
    /** A success that placed no replicas. */
    public Succeeded(
        byte[] result,
        @Nullable MapStatus mapStatus,
        byte[] accumulatorUpdates,
        List<BlockId> cachedBlocks) {
      this(result, mapStatus, accumulatorUpdates, cachedBlocks, List.of());
    }
  }

  /**
   * The task threw. This counts against its tries.
   *
   * @param retryable false where another try is sure to fail in the same way
   * @param description the exception and the user's frames of its stack, as text
   * @param exception the serialized exception, or empty if it would not serialize
   */
  record Failed(boolean retryable, String description, byte[] exception) implements TaskOutcome {}

  /**
   * A map output could not be read.
   *
   * @param mapIndex {@link #NO_MAP} where the stage was sent no locations for the shuffle
   * @param mapTaskId the attempt whose output was asked for
   * @param nodeUnreachable whether no executor of that output's node answered, as against one
   *     missing or damaged file
   */
  record FetchFailed(
      int shuffleId, int mapIndex, long mapTaskId, boolean nodeUnreachable, String description)
      implements TaskOutcome {
    public static final int NO_MAP = -1;
  }

  /** The task was killed or recalled, or gave up through no fault of its own. */
  record Killed(String reason) implements TaskOutcome {}

  /** Another attempt holds the partition's commit permit. */
  record CommitDenied() implements TaskOutcome {}
}
