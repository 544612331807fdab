package org.apache.spark;

/** A task was stopped through no fault of its own. */
public class TaskKilled implements TaskFailedReason {
  private final String reason;

  public TaskKilled(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }

  @Override
  public String toErrorString() {
    return "TaskKilled (" + reason + ")";
  }

  @Override
  public boolean countTowardsTaskFailures() {
    return false;
  }

  @Override
  public String toString() {
    return toErrorString();
  }
}
