package org.apache.spark;

import java.io.Serializable;

/** An executor at one moment. */
public interface SparkExecutorInfo extends Serializable {
  String host();

  /** On YARN, the port of the executor's NodeManager. */
  int port();

  int numRunningTasks();
}
