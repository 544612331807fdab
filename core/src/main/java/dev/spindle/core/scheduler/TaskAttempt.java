package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.event.Event;
import java.util.Map;

/** A task that was sent to an executor. */
final class TaskAttempt {
  final Event.TaskInfo info;
  final TaskSetManager taskSet;
  final Task task;
  final ExecutorState executor;

  /** How many attempts at the task came before. */
  final int number;

  /** Whether it is taken to have a slot, as against waiting on the executor for one. */
  boolean started;

  long startNanos;
  long startMillis;
  boolean copied;
  boolean recalled;
  boolean killed;

  /** Of the cached partitions that it saw. */
  Map<BlockId, Long> fingerprints = Map.of();

  TaskAttempt(long id, TaskSetManager taskSet, Task task, ExecutorState executor) {
    StageAttempt attempt = taskSet.attempt;
    this.info =
        new Event.TaskInfo(
            id,
            attempt.stage.id,
            attempt.number,
            task.prepared.partition(),
            task.attempts,
            task.live != null,
            executor.id());
    this.taskSet = taskSet;
    this.task = task;
    this.executor = executor;
    this.number = task.attempts;
  }

  long id() {
    return info.taskId();
  }

  int partition() {
    return info.partition();
  }

  StageAttempt stageAttempt() {
    return taskSet.attempt;
  }

  /** Whether its stage is relying on it, so that its failure matters. */
  boolean isWanted() {
    return !killed && stageAttempt().isCurrent();
  }

  /** Returns how often the task has failed now. */
  int countFailure(int maxFailures, String description) {
    taskSet.exclusions.taskFailed(task, executor, description);
    task.countFailure(executor, maxFailures);
    return task.failures;
  }

  @Override
  public String toString() {
    return stageAttempt().stage + ", partition " + partition() + ",";
  }
}
