package org.apache.spark.scheduler;

/** An RDD's cached partitions were dropped. */
public class SparkListenerUnpersistRDD implements SparkListenerEvent {
  private final int rddId;

  public SparkListenerUnpersistRDD(int rddId) {
    this.rddId = rddId;
  }

  public int rddId() {
    return rddId;
  }
}
