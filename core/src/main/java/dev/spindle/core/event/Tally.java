package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.TaskMetrics;

/** Adds up tasks that have ended. Not thread-safe. */
public final class Tally {
  private final TaskMetrics metrics = new TaskMetrics();
  private long succeeded;
  private long failed;
  private long stopped;
  private long busyMillis;

  public void add(Event.TaskEnded task) {
    busyMillis += task.time() - task.startTime();
    if (task.ending() == Event.Ending.SUCCEEDED) {
      succeeded++;
      metrics.addAll(task.metrics());
    } else if (task.ending() == Event.Ending.FAILED) {
      failed++;
    } else {
      stopped++;
    }
  }

  public void add(Event.TasksFolded tasks) {
    add(tasks.succeeded(), tasks.failed(), tasks.stopped(), tasks.busyMillis(), tasks.metrics());
  }

  public void add(Tally other) {
    add(other.succeeded, other.failed, other.stopped, other.busyMillis, other.metrics);
  }

  public long succeeded() {
    return succeeded;
  }

  public long failed() {
    return failed;
  }

  public long stopped() {
    return stopped;
  }

  public long busyMillis() {
    return busyMillis;
  }

  /** Of the tasks that succeeded. */
  public TaskMetrics metrics() {
    return metrics;
  }

  Event.TasksFolded asEvent(int stageId, int stageAttempt, ExecutorId executor) {
    return new Event.TasksFolded(
        stageId, stageAttempt, executor, succeeded, failed, stopped, busyMillis, metrics);
  }

  private void add(
      long moreSucceeded, long moreFailed, long moreStopped, long millis, TaskMetrics counts) {
    succeeded += moreSucceeded;
    failed += moreFailed;
    stopped += moreStopped;
    busyMillis += millis;
    metrics.addAll(counts);
  }
}
