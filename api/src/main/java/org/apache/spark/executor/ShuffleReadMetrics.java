package org.apache.spark.executor;

import dev.spindle.core.cluster.Metric;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;

/** What was fetched from shuffles. Local means from the same node. */
public class ShuffleReadMetrics implements Serializable {
  private final dev.spindle.core.cluster.TaskMetrics counts;

  ShuffleReadMetrics(dev.spindle.core.cluster.TaskMetrics counts) {
    this.counts = counts;
  }

  public long remoteBytesRead() {
    return counts.get(Metric.SHUFFLE_REMOTE_BYTES);
  }

  public long localBytesRead() {
    return counts.get(Metric.SHUFFLE_LOCAL_BYTES);
  }

  public long totalBytesRead() {
    return counts.shuffleReadBytes();
  }

  public long recordsRead() {
    return counts.get(Metric.SHUFFLE_READ_RECORDS);
  }

  /** In milliseconds. */
  public long fetchWaitTime() {
    return TimeUnit.NANOSECONDS.toMillis(counts.get(Metric.SHUFFLE_WAIT_NANOS));
  }

  /** Fetched pages are streamed, and never written. */
  public long remoteBytesReadToDisk() {
    return 0;
  }

  /** Not measured, and always 0. */
  public long remoteBlocksFetched() {
    return 0;
  }

  /** Not measured, and always 0. */
  public long localBlocksFetched() {
    return 0;
  }

  /** Not measured, and always 0. */
  public long totalBlocksFetched() {
    return 0;
  }
}
