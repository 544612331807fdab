package org.apache.spark;

import dev.spindle.api.context.RunningTaskContext;
import dev.spindle.core.task.RunningTask;
import java.io.Serializable;
import java.util.Properties;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.apache.spark.util.TaskInterruptListener;
import org.jspecify.annotations.Nullable;

/** What a running task can learn about itself. */
public abstract class TaskContext implements Serializable {
  public TaskContext() {}

  /** Returns the task that this thread runs, or null outside a task. */
  public static @Nullable TaskContext get() {
    RunningTask task = RunningTask.current();
    return task == null ? null : new RunningTaskContext(task);
  }

  /** Returns 0 outside a task. */
  public static int getPartitionId() {
    RunningTask task = RunningTask.current();
    return task == null ? 0 : task.partition();
  }

  public abstract int stageId();

  public abstract int stageAttemptNumber();

  public abstract int partitionId();

  public abstract int numPartitions();

  /** 0 for a task's first try. */
  public abstract int attemptNumber();

  /** Unique within the context. */
  public abstract long taskAttemptId();

  /** A local property of the thread that started the job, or null. */
  public abstract @Nullable String getLocalProperty(String key);

  public abstract Properties getLocalProperties();

  public abstract boolean isCompleted();

  public abstract boolean isFailed();

  /** Whether the task has been told to stop. */
  public abstract boolean isInterrupted();

  /** Throws if the task has been told to stop. */
  public abstract void killTaskIfInterrupted();

  /** Listeners run newest first. One that throws fails the task. */
  public abstract TaskContext addTaskCompletionListener(TaskCompletionListener listener);

  public abstract TaskContext addTaskFailureListener(TaskFailureListener listener);

  /** The listener is called on a thread of its own, so it can release a task that is blocked. */
  public abstract TaskContext addTaskInterruptListener(TaskInterruptListener listener);

  /** Its counts so far. Most are added when an input or an output is closed. */
  public abstract TaskMetrics taskMetrics();

  /** Each task has one core. */
  public int cpus() {
    return 1;
  }
}
