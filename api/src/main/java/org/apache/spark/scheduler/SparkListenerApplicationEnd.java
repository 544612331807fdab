package org.apache.spark.scheduler;

import scala.Option;

/** The context has stopped. */
public class SparkListenerApplicationEnd implements SparkListenerEvent {
  private final long time;
  private final Option<Object> exitCode;

  public SparkListenerApplicationEnd(long time, Option<Object> exitCode) {
    this.time = time;
    this.exitCode = exitCode;
  }

  public long time() {
    return time;
  }

  public Option<Object> exitCode() {
    return exitCode;
  }
}
