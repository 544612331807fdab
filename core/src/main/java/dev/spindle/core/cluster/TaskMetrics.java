package dev.spindle.core.cluster;

/** The counts of one task, or the sum of several. Not thread-safe. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every count.
public final class TaskMetrics {
  private static final int METRIC_COUNT = Metric.values().length;

  private final long[] counts = new long[METRIC_COUNT];

  public long get(Metric metric) {
    return counts[metric.ordinal()];
  }

  public void add(Metric metric, long amount) {
    counts[metric.ordinal()] += amount;
  }

  public void addAll(TaskMetrics other) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += other.counts[i];
    }
  }
}
