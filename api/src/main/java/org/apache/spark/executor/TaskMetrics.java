package org.apache.spark.executor;

import dev.spindle.core.cluster.Metric;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;

/** What a task measured, or the sums over several. */
public class TaskMetrics implements Serializable {
  private final dev.spindle.core.cluster.TaskMetrics counts;

  /** For the engine. */
  public TaskMetrics(dev.spindle.core.cluster.TaskMetrics counts) {
    this.counts = counts;
  }

  /** In milliseconds. */
  public long executorDeserializeTime() {
    return TimeUnit.NANOSECONDS.toMillis(counts.get(Metric.DESERIALIZE_NANOS));
  }

  /** Not measured, and always 0. */
  public long executorDeserializeCpuTime() {
    return 0;
  }

  /** In milliseconds. */
  public long executorRunTime() {
    return TimeUnit.NANOSECONDS.toMillis(
        Math.max(0, counts.get(Metric.RUN_NANOS) - counts.get(Metric.DESERIALIZE_NANOS)));
  }

  /** In nanoseconds. */
  public long executorCpuTime() {
    return counts.get(Metric.CPU_NANOS);
  }

  public long resultSize() {
    return counts.get(Metric.RESULT_BYTES);
  }

  /** In milliseconds. */
  public long jvmGCTime() {
    return counts.get(Metric.GC_MILLIS);
  }

  /** Part of the run time, and always 0. */
  public long resultSerializationTime() {
    return 0;
  }

  /** The same as {@link #diskBytesSpilled}, since operators hold records as bytes. */
  public long memoryBytesSpilled() {
    return counts.get(Metric.SPILLED_BYTES);
  }

  public long diskBytesSpilled() {
    return counts.get(Metric.SPILLED_BYTES);
  }

  /** For a stage, that of its largest task. */
  public long peakExecutionMemory() {
    return counts.get(Metric.PEAK_MEMORY_BYTES);
  }

  public long peakOnHeapExecutionMemory() {
    return counts.get(Metric.PEAK_MEMORY_BYTES);
  }

  /** Operators use only the heap. */
  public long peakOffHeapExecutionMemory() {
    return 0;
  }

  public InputMetrics inputMetrics() {
    return new InputMetrics(counts);
  }

  public OutputMetrics outputMetrics() {
    return new OutputMetrics(counts);
  }

  public ShuffleReadMetrics shuffleReadMetrics() {
    return new ShuffleReadMetrics(counts);
  }

  public ShuffleWriteMetrics shuffleWriteMetrics() {
    return new ShuffleWriteMetrics(counts);
  }
}
