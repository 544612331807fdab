package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a stage.
 *
 * @param name its last step and the user's line
 * @param taskCount the partitions that this attempt has to compute
 * @param parentIds the known stages whose shuffles it reads, which may be of earlier jobs
 * @param rdds by id, so that its result is the last
 * @param slots the most that the application had while it ran
 */
public record StageStatus(
    int stageId,
    int attempt,
    String name,
    State state,
    long startTime,
    long endTime,
    @Nullable String failure,
    int taskCount,
    List<Integer> jobIds,
    List<Integer> parentIds,
    List<Event.RddInfo> rdds,
    int slots,
    TaskTotals tasks) {
  /** Up to {@code now} if it has not ended, and 0 if it has not started. */
  public long millis(long now) {
    return startTime == 0 ? 0 : Math.max(0, (endTime == 0 ? now : endTime) - startTime);
  }
}
