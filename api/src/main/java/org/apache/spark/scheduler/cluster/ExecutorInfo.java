package org.apache.spark.scheduler.cluster;

import scala.collection.immutable.Map;

/** Where an executor runs, and where its logs are. */
public class ExecutorInfo {
  private final String executorHost;
  private final int totalCores;
  private final Map<String, String> logUrlMap;

  public ExecutorInfo(String executorHost, int totalCores, Map<String, String> logUrlMap) {
    this.executorHost = executorHost;
    this.totalCores = totalCores;
    this.logUrlMap = logUrlMap;
  }

  public String executorHost() {
    return executorHost;
  }

  public int totalCores() {
    return totalCores;
  }

  public Map<String, String> logUrlMap() {
    return logUrlMap;
  }
}
