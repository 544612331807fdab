package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Frees the slot of a task that was killed and runs on: halfway to the time limit its thread is
 * interrupted, and at the limit its executor is ended.
 */
final class TaskReaper {
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final Function<Long, Optional<TaskAttempt>> liveTasks;
  private final Duration limit;

  TaskReaper(
      Settings settings,
      EventLoop loop,
      ExecutorPool executors,
      Function<Long, Optional<TaskAttempt>> liveTasks) {
    this.loop = loop;
    this.executors = executors;
    this.liveTasks = liveTasks;
    this.limit =
        settings.get(SchedulerSettings.REAPER_ENABLED)
            ? settings.get(SchedulerSettings.KILL_TIMEOUT)
            : Duration.ZERO;
  }

  /** Takes an id, so that a timer keeps no finished job's lineage alive. */
  void watch(long taskId, String reason) {
    if (!limit.isZero()) {
      afterHalfTheLimit(taskId, task -> interrupt(task, reason));
    }
  }

  private void interrupt(TaskAttempt task, String reason) {
    executors.send(task.executor, new ExecutorCommand.KillTask(task.id(), true, reason));
    afterHalfTheLimit(task.id(), this::killExecutorOf);
  }

  private void killExecutorOf(TaskAttempt task) {
    if (task.executor.connected) {
      executors.kill(
          task.executor,
          "%s still ran %d ms after it was killed (%s)"
              .formatted(task, limit.toMillis(), SchedulerSettings.KILL_TIMEOUT.key()));
    }
  }

  private void afterHalfTheLimit(long taskId, Consumer<TaskAttempt> ifStillLive) {
    loop.runAfter(EventLoop.nanos(limit) / 2, () -> liveTasks.apply(taskId).ifPresent(ifStillLive));
  }
}
