package org.apache.spark.scheduler;

import dev.spindle.core.event.Event;
import org.jspecify.annotations.Nullable;

/** One attempt at one partition. */
public class TaskInfo {
  private final Event.TaskInfo task;
  private final String executorId;
  private final String host;
  private final long launchTime;
  private final Event.@Nullable TaskEnded end;

  /** For the engine. */
  public TaskInfo(
      Event.TaskInfo task,
      String executorId,
      String host,
      long launchTime,
      Event.@Nullable TaskEnded end) {
    this.task = task;
    this.executorId = executorId;
    this.host = host;
    this.launchTime = launchTime;
    this.end = end;
  }

  public long taskId() {
    return task.taskId();
  }

  /** The same as {@link #partitionId}. */
  public int index() {
    return task.partition();
  }

  public int partitionId() {
    return task.partition();
  }

  public int attemptNumber() {
    return task.attempt();
  }

  public String id() {
    return index() + "." + attemptNumber();
  }

  public String executorId() {
    return executorId;
  }

  public String host() {
    return host;
  }

  public boolean speculative() {
    return task.speculative();
  }

  public long launchTime() {
    return launchTime;
  }

  /** Always 0, since a result is on the driver by the time its task ends. */
  public long gettingResultTime() {
    return 0;
  }

  public boolean gettingResult() {
    return false;
  }

  /** 0 while it runs. */
  public long finishTime() {
    return end == null ? 0 : end.time();
  }

  public long duration() {
    if (end == null) {
      throw new UnsupportedOperationException(
          "Task " + taskId() + " has no duration until it ends.");
    }
    return end.time() - launchTime;
  }

  public boolean running() {
    return end == null;
  }

  public boolean finished() {
    return end != null;
  }

  public boolean successful() {
    return endedAs(Event.Ending.SUCCEEDED);
  }

  public boolean failed() {
    return endedAs(Event.Ending.FAILED);
  }

  public boolean killed() {
    return endedAs(Event.Ending.STOPPED);
  }

  public String status() {
    if (end == null) {
      return "RUNNING";
    }
    return switch (end.ending()) {
      case SUCCEEDED -> "SUCCESS";
      case FAILED -> "FAILED";
      case STOPPED -> "KILLED";
    };
  }

  private boolean endedAs(Event.Ending ending) {
    return end != null && end.ending() == ending;
  }
}
