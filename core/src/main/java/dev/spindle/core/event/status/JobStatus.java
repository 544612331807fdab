package dev.spindle.core.event.status;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job.
 *
 * @param name the action and the user's line
 * @param stageIds parents first; without the stages whose output was there before it began
 * @param taskCount of those stages
 * @param completedTasks how many of them are done, however often they ran
 */
public record JobStatus(
    int jobId,
    String name,
    @Nullable String description,
    @Nullable String group,
    List<String> tags,
    @Nullable Long queryId,
    State state,
    long startTime,
    long endTime,
    @Nullable String failure,
    List<Integer> stageIds,
    long taskCount,
    long completedTasks,
    TaskTotals tasks) {}
