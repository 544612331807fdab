package org.apache.spark.executor;

import dev.spindle.core.cluster.Metric;
import java.io.Serializable;

/** What was read from files. A program that reads by itself may add to it. */
public class InputMetrics implements Serializable {
  private final dev.spindle.core.cluster.TaskMetrics counts;

  InputMetrics(dev.spindle.core.cluster.TaskMetrics counts) {
    this.counts = counts;
  }

  public long bytesRead() {
    return counts.get(Metric.INPUT_BYTES);
  }

  public long recordsRead() {
    return counts.get(Metric.INPUT_RECORDS);
  }

  public void incBytesRead(long bytes) {
    counts.add(Metric.INPUT_BYTES, bytes);
  }

  public void incRecordsRead(long records) {
    counts.add(Metric.INPUT_RECORDS, records);
  }
}
