package org.apache.spark;

import java.io.Serializable;

/** A job at one moment. */
public interface SparkJobInfo extends Serializable {
  int jobId();

  int[] stageIds();

  JobExecutionStatus status();
}
