package org.apache.spark.executor;

import dev.spindle.core.cluster.Metric;
import java.io.Serializable;

/** What was written to files. A program that writes by itself may set it. */
public class OutputMetrics implements Serializable {
  private final dev.spindle.core.cluster.TaskMetrics counts;

  OutputMetrics(dev.spindle.core.cluster.TaskMetrics counts) {
    this.counts = counts;
  }

  public long bytesWritten() {
    return counts.get(Metric.OUTPUT_BYTES);
  }

  public long recordsWritten() {
    return counts.get(Metric.OUTPUT_RECORDS);
  }

  public void setBytesWritten(long bytes) {
    counts.add(Metric.OUTPUT_BYTES, bytes - bytesWritten());
  }

  public void setRecordsWritten(long records) {
    counts.add(Metric.OUTPUT_RECORDS, records - recordsWritten());
  }
}
