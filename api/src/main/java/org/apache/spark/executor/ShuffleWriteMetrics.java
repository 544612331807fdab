package org.apache.spark.executor;

import dev.spindle.core.cluster.Metric;
import java.io.Serializable;

/** What was written to a shuffle. */
public class ShuffleWriteMetrics implements Serializable {
  private final dev.spindle.core.cluster.TaskMetrics counts;

  ShuffleWriteMetrics(dev.spindle.core.cluster.TaskMetrics counts) {
    this.counts = counts;
  }

  public long bytesWritten() {
    return counts.get(Metric.SHUFFLE_WRITTEN_BYTES);
  }

  public long recordsWritten() {
    return counts.get(Metric.SHUFFLE_WRITTEN_RECORDS);
  }

  /** Not measured, and always 0. */
  public long writeTime() {
    return 0;
  }
}
