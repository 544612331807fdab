package dev.spindle.core.scheduler;

import java.util.Arrays;

/** How long the tasks of a stage attempt took to succeed. */
final class RunTimes {
  static final long UNKNOWN = -1;

  private long[] nanos = new long[8];
  private int count;
  private long total;
  private int sortedCount;

  void add(long runNanos) {
    if (count == nanos.length) {
      nanos = Arrays.copyOf(nanos, 2 * count);
    }
    nanos[count++] = runNanos;
    total += runNanos;
  }

  int count() {
    return count;
  }

  /** {@link #UNKNOWN} until a task has succeeded. */
  long mean() {
    return count == 0 ? UNKNOWN : total / count;
  }

  /** Leaves out up to the latest hundredth, so that a wide stage is not sorted over and over. */
  long median() {
    if (count > sortedCount + sortedCount / 100) {
      Arrays.sort(nanos, 0, count);
      sortedCount = count;
    }
    return nanos[sortedCount / 2];
  }
}
