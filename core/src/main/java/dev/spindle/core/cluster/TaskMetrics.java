package dev.spindle.core.cluster;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The counts of one task, or of several together. Not thread-safe. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box every count.
public final class TaskMetrics implements Serializable {
  private static final int METRIC_COUNT = Metric.values().length;
  private static final int FIRST_PEAK = Metric.PEAK_MEMORY_BYTES.ordinal();
  private static final int MAX_NOTES = 8;

  private final long[] counts = new long[METRIC_COUNT];
  private List<TaskNote> notes = List.of();

  public long get(Metric metric) {
    return counts[metric.ordinal()];
  }

  public void add(Metric metric, long amount) {
    counts[metric.ordinal()] += amount;
  }

  /** Adds another's counts, and keeps the larger of each peak. Notes are not taken over. */
  public void addAll(TaskMetrics other) {
    for (int i = 0; i < FIRST_PEAK; i++) {
      counts[i] += other.counts[i];
    }
    for (int i = FIRST_PEAK; i < counts.length; i++) {
      counts[i] = Math.max(counts[i], other.counts[i]);
    }
  }

  /** Lowers {@code least} and raises {@code most} where these counts lie outside them. */
  public void widen(TaskMetrics least, TaskMetrics most) {
    for (int i = 0; i < counts.length; i++) {
      least.counts[i] = Math.min(least.counts[i], counts[i]);
      most.counts[i] = Math.max(most.counts[i], counts[i]);
    }
  }

  /** The counts, without the notes. */
  public TaskMetrics copy() {
    TaskMetrics copy = new TaskMetrics();
    copy.addAll(this);
    return copy;
  }

  public long shuffleReadBytes() {
    return get(Metric.SHUFFLE_LOCAL_BYTES) + get(Metric.SHUFFLE_REMOTE_BYTES);
  }

  /** Has every metric. */
  public Map<Metric, Long> toMap() {
    Map<Metric, Long> map = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.values()) {
      map.put(metric, get(metric));
    }
    return Collections.unmodifiableMap(map);
  }

  public List<TaskNote> notes() {
    return notes;
  }

  /** Only the first few are kept. */
  public void note(TaskNote note) {
    if (notes.size() < MAX_NOTES) {
      List<TaskNote> longer = new ArrayList<>(notes);
      longer.add(note);
      notes = List.copyOf(longer);
    }
  }
}
