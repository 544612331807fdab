package dev.spindle.core.scheduler;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run at a stage's missing partitions, against one set of input locations. It is prepared, then
 * launches tasks while it is its stage's current attempt, then lingers until its last task ends.
 */
final class StageAttempt {
  final Stage stage;
  final int number;
  final int jobId;
  final int partitionCount;
  final @Nullable String poolName;
  final boolean interruptsTasks;
  final List<Integer> cachedRddIds;

  /** Null while it is being prepared. */
  @Nullable TaskSetManager tasks;

  /** Whether its input has changed, so that nothing it makes may be used. */
  boolean stale;

  private final List<Runnable> whenGone = new ArrayList<>();

  StageAttempt(Stage stage, Job job, int partitionCount, List<Integer> cachedRddIds) {
    this.stage = stage;
    this.number = stage.nextAttemptNumber();
    this.jobId = job.id;
    this.partitionCount = partitionCount;
    this.poolName = job.properties.get(JobRequest.POOL);
    this.interruptsTasks = job.interruptsTasks();
    this.cachedRddIds = cachedRddIds;
  }

  boolean isCurrent() {
    return equals(stage.current);
  }

  /** Runs an action once the attempt is over and none of its tasks is left. */
  void whenGone(Runnable action) {
    whenGone.add(action);
  }

  /** To be called when it stops being current, and when one of its tasks has ended. */
  void settle() {
    if (!isCurrent() && (tasks == null || !tasks.hasLiveTasks()) && stage.attempts.remove(this)) {
      whenGone.forEach(Runnable::run);
    }
  }
}
