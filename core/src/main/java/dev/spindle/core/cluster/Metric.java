package dev.spindle.core.cluster;

/** What a task measures. Event logs store these names, so they never change. */
public enum Metric {
  RUN_NANOS,
  INPUT_BYTES,
  INPUT_RECORDS,
  OUTPUT_BYTES,
  OUTPUT_RECORDS,
  SHUFFLE_WRITTEN_BYTES,
  SHUFFLE_WRITTEN_RECORDS,
  SHUFFLE_LOCAL_BYTES,
  SHUFFLE_REMOTE_BYTES,
  SPILLED_BYTES,
  SHUFFLE_READ_RECORDS,
  /** Spent waiting for shuffle pages, from the disk or the network. */
  SHUFFLE_WAIT_NANOS,
  /** The part of the run in which the task's code was loaded. */
  DESERIALIZE_NANOS,
  CPU_NANOS,
  /** How long the JVM paused to collect garbage while the task ran. */
  GC_MILLIS,
  /** What the task sent the driver with its report. */
  RESULT_BYTES,
  /** The most that the task's operators had reserved at once. */
  PEAK_MEMORY_BYTES,
  /** The most of its JVM's heap that had outlived a collection, up to the task's end. */
  PEAK_HEAP_BYTES,
  /** The size that its JVM's heap may grow to. */
  HEAP_LIMIT_BYTES;

  /** Whether several tasks together have the largest of their values, as against the sum. */
  public boolean isPeak() {
    return compareTo(PEAK_MEMORY_BYTES) >= 0;
  }
}
