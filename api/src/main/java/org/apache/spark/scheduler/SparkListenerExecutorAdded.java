package org.apache.spark.scheduler;

import org.apache.spark.scheduler.cluster.ExecutorInfo;

/** An executor is ready for tasks. */
public class SparkListenerExecutorAdded implements SparkListenerEvent {
  private final long time;
  private final String executorId;
  private final ExecutorInfo executorInfo;

  public SparkListenerExecutorAdded(long time, String executorId, ExecutorInfo executorInfo) {
    this.time = time;
    this.executorId = executorId;
    this.executorInfo = executorInfo;
  }

  public long time() {
    return time;
  }

  public String executorId() {
    return executorId;
  }

  public ExecutorInfo executorInfo() {
    return executorInfo;
  }
}
