package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.TaskMetrics;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that happened. Times are milliseconds since the epoch. */
public sealed interface Event {
  /** How a job, a stage attempt or a task attempt ended. */
  enum Ending {
    SUCCEEDED,
    FAILED,
    /** Cancelled, killed, or given up through no fault of its own. */
    STOPPED
  }

  record JobStarted(long time, int jobId, String name, @Nullable String group, Set<String> tags)
      implements Event {}

  record JobEnded(long time, int jobId, Ending ending) implements Event {}

  /** A job may need this stage. One stage can be planned for several jobs. */
  record StagePlanned(int jobId, int stageId, String name, int taskCount) implements Event {}

  record StageStarted(long time, int stageId, int attempt, String name, int taskCount)
      implements Event {}

  record StageEnded(long time, int stageId, int attempt, Ending ending) implements Event {}

  /** A task got a slot. A task that is withdrawn while it waits for one has no events. */
  record TaskStarted(long time, TaskInfo task) implements Event {}

  /** Listeners must not change {@code metrics}. */
  record TaskEnded(long time, TaskInfo task, Ending ending, TaskMetrics metrics) implements Event {}

  record ExecutorAdded(long time, ExecutorInfo executor) implements Event {}

  record ExecutorRemoved(long time, ExecutorId executor, String reason) implements Event {}

  /** One attempt at one partition. */
  record TaskInfo(long taskId, int stageId, int stageAttempt, int partition, ExecutorId executor) {}
}
