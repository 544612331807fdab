package org.apache.spark.scheduler;

/** A job succeeded. Compare with {@link #MODULE$}. */
public final class JobSucceeded$ implements JobResult {
  public static final JobSucceeded$ MODULE$ = new JobSucceeded$();

  private JobSucceeded$() {}

  @Override
  public String toString() {
    return "JobSucceeded";
  }
}
