package org.apache.spark.scheduler;

/** What a listener is told. Extend {@link SparkListener} to hear only some of it. */
public interface SparkListenerInterface {
  void onApplicationStart(SparkListenerApplicationStart event);

  void onApplicationEnd(SparkListenerApplicationEnd event);

  void onJobStart(SparkListenerJobStart event);

  void onJobEnd(SparkListenerJobEnd event);

  void onStageSubmitted(SparkListenerStageSubmitted event);

  void onStageCompleted(SparkListenerStageCompleted event);

  void onTaskStart(SparkListenerTaskStart event);

  void onTaskEnd(SparkListenerTaskEnd event);

  void onExecutorAdded(SparkListenerExecutorAdded event);

  void onExecutorRemoved(SparkListenerExecutorRemoved event);

  void onUnpersistRDD(SparkListenerUnpersistRDD event);
}
