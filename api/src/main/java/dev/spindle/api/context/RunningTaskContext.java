package dev.spindle.api.context;

import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.common.Threads;
import dev.spindle.core.task.RunningTask;
import java.util.Properties;
import java.util.concurrent.ThreadFactory;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/** A running task as its own code sees it. */
public final class RunningTaskContext extends TaskContext {
  private final transient RunningTask task;

  public RunningTaskContext(RunningTask task) {
    this.task = task;
  }

  @Override
  public int stageId() {
    return task.stageId();
  }

  @Override
  public int stageAttemptNumber() {
    return task.stageAttempt();
  }

  @Override
  public int partitionId() {
    return task.partition();
  }

  @Override
  public int numPartitions() {
    return task.partitionCount();
  }

  @Override
  public int attemptNumber() {
    return task.attemptNumber();
  }

  @Override
  public long taskAttemptId() {
    return task.taskId();
  }

  @Override
  public @Nullable String getLocalProperty(String key) {
    return task.properties().get(key);
  }

  @Override
  public Properties getLocalProperties() {
    Properties properties = new Properties();
    task.properties().forEach(properties::setProperty);
    return properties;
  }

  @Override
  public TaskMetrics taskMetrics() {
    return new TaskMetrics(task.metrics());
  }

  @Override
  public boolean isCompleted() {
    return task.listeners().isCompleted();
  }

  @Override
  public boolean isFailed() {
    return task.listeners().isFailed();
  }

  @Override
  public boolean isInterrupted() {
    return task.abortedAs() != null;
  }

  @Override
  public void killTaskIfInterrupted() {
    task.checkNotAborted();
  }

  @Override
  public TaskContext addTaskCompletionListener(TaskCompletionListener listener) {
    task.listeners().closeAtEnd(() -> listener.onTaskCompletion(this));
    return this;
  }

  @Override
  public TaskContext addTaskFailureListener(TaskFailureListener listener) {
    task.listeners().onFailure(failure -> listener.onTaskFailure(this, failure));
    return this;
  }

  @Override
  public TaskContext addTaskInterruptListener(TaskInterruptListener listener) {
    ThreadFactory threads = Threads.daemons("interrupt-listener");
    task.whenAborted()
        .thenAccept(
            outcome -> {
              String reason =
                  outcome instanceof TaskOutcome.Killed killed
                      ? killed.reason()
                      : outcome.toString();
              threads.newThread(() -> listener.onTaskInterrupted(this, reason)).start();
            });
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RunningTaskContext that && task.equals(that.task);
  }

  @Override
  public int hashCode() {
    return task.hashCode();
  }
}
