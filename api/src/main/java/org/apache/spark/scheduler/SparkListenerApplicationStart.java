package org.apache.spark.scheduler;

import scala.Option;

/** The context has started. */
public class SparkListenerApplicationStart implements SparkListenerEvent {
  private final String appName;
  private final Option<String> appId;
  private final long time;
  private final String sparkUser;
  private final Option<String> appAttemptId;
  private final Option<scala.collection.Map<String, String>> driverLogs;
  private final Option<scala.collection.Map<String, String>> driverAttributes;

  public SparkListenerApplicationStart(
      String appName,
      Option<String> appId,
      long time,
      String sparkUser,
      Option<String> appAttemptId,
      Option<scala.collection.Map<String, String>> driverLogs,
      Option<scala.collection.Map<String, String>> driverAttributes) {
    this.appName = appName;
    this.appId = appId;
    this.time = time;
    this.sparkUser = sparkUser;
    this.appAttemptId = appAttemptId;
    this.driverLogs = driverLogs;
    this.driverAttributes = driverAttributes;
  }

  public String appName() {
    return appName;
  }

  public Option<String> appId() {
    return appId;
  }

  public long time() {
    return time;
  }

  public String sparkUser() {
    return sparkUser;
  }

  public Option<String> appAttemptId() {
    return appAttemptId;
  }

  public Option<scala.collection.Map<String, String>> driverLogs() {
    return driverLogs;
  }

  public Option<scala.collection.Map<String, String>> driverAttributes() {
    return driverAttributes;
  }
}
