package org.apache.spark.scheduler;

/** A job failed or was cancelled. */
public class JobFailed implements JobResult {
  private final Exception exception;

  public JobFailed(Exception exception) {
    this.exception = exception;
  }

  public Exception exception() {
    return exception;
  }

  @Override
  public String toString() {
    return "JobFailed(" + exception + ")";
  }
}
