package org.apache.spark.scheduler;

/** An attempt at a stage has ended, well or not. */
public class SparkListenerStageCompleted implements SparkListenerEvent {
  private final StageInfo stageInfo;

  public SparkListenerStageCompleted(StageInfo stageInfo) {
    this.stageInfo = stageInfo;
  }

  public StageInfo stageInfo() {
    return stageInfo;
  }
}
