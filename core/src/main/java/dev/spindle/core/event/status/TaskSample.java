package dev.spindle.core.event.status;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A bounded choice of a stage attempt's tasks. It depends on the events alone, so a replay makes
 * the same one.
 */
final class TaskSample {
  static final int LIMIT = 2000;
  private static final int THIN_LIMIT = 32;
  private static final int OUTLIERS = 5;
  private static final int FAILURES = 100;
  private static final int THIN_FAILURES = 3;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** The tasks whose id's hash starts with {@link #zeroBits} zeros. */
  private final ArrayList<Event.TaskEnded> even = new ArrayList<>();

  private final List<Event.TaskEnded> unsuccessful = new ArrayList<>();
  private final Outliers slowest = new Outliers();
  private final Outliers largest = new Outliers();
  private final Outliers mostFetched = new Outliers();
  private int zeroBits;
  private boolean thin;

  private @Nullable TaskMetrics least;
  private final TaskMetrics most = new TaskMetrics();
  private long leastFetched = Long.MAX_VALUE;
  private long mostFetchedBytes;

  void add(Event.TaskEnded task) {
    if (task.ending() != Event.Ending.SUCCEEDED) {
      if (unsuccessful.size() < (thin ? THIN_FAILURES : FAILURES)) {
        unsuccessful.add(task);
      }
      return;
    }
    TaskMetrics metrics = task.metrics();
    if (least == null) {
      least = metrics.copy();
    }
    metrics.widen(least, most);
    long fetched = metrics.shuffleReadBytes();
    leastFetched = Math.min(leastFetched, fetched);
    mostFetchedBytes = Math.max(mostFetchedBytes, fetched);
    slowest.offer(task, metrics.get(Metric.RUN_NANOS));
    largest.offer(task, metrics.get(Metric.INPUT_BYTES));
    mostFetched.offer(task, fetched);
    if (isChosen(task)) {
      even.add(task);
      shrink();
    }
  }

  /** Keeps only a few from now on. */
  void thin() {
    thin = true;
    shrink();
    even.trimToSize();
    unsuccessful.subList(Math.min(THIN_FAILURES, unsuccessful.size()), unsuccessful.size()).clear();
  }

  int size() {
    return even.size() + unsuccessful.size();
  }

  /** A copy that can be read without the store's lock. */
  Snapshot snapshot() {
    List<Event.TaskEnded> others = new ArrayList<>(unsuccessful);
    others.addAll(slowest.tasks);
    others.addAll(largest.tasks);
    others.addAll(mostFetched.tasks);
    return new Snapshot(
        List.copyOf(even),
        others,
        least == null ? new TaskMetrics() : least.copy(),
        most.copy(),
        Math.min(leastFetched, mostFetchedBytes),
        mostFetchedBytes);
  }

  private void shrink() {
    while (even.size() > (thin ? THIN_LIMIT : LIMIT) && zeroBits < Long.SIZE) {
      zeroBits++;
      even.removeIf(task -> !isChosen(task));
    }
  }

  private boolean isChosen(Event.TaskEnded task) {
    return Long.numberOfLeadingZeros((task.task().taskId() + 1) * GOLDEN_RATIO) >= zeroBits;
  }

  record Snapshot(
      List<Event.TaskEnded> even,
      List<Event.TaskEnded> others,
      TaskMetrics least,
      TaskMetrics most,
      long leastFetched,
      long mostFetched) {
    /** By id. */
    Map<Long, TaskStatus> tasks() {
      Map<Long, TaskStatus> tasks = new TreeMap<>();
      for (List<Event.TaskEnded> some : List.of(even, others)) {
        for (Event.TaskEnded task : some) {
          tasks.put(task.task().taskId(), TaskStatus.of(task));
        }
      }
      return tasks;
    }

    Map<Metric, Distribution> distributions() {
      Map<Metric, Distribution> all = new EnumMap<>(Metric.class);
      for (Metric metric : Metric.values()) {
        ToLongFunction<TaskMetrics> measure = metrics -> metrics.get(metric);
        all.put(metric, Distribution.of(even, measure, least.get(metric), most.get(metric)));
      }
      return all;
    }

    Distribution shuffleRead() {
      return Distribution.of(even, TaskMetrics::shuffleReadBytes, leastFetched, mostFetched);
    }
  }

  /** The few tasks with the most of something, the first with the most. */
  private static final class Outliers {
    final List<Event.TaskEnded> tasks = new ArrayList<>(0);
    private final long[] amounts = new long[OUTLIERS];

    void offer(Event.TaskEnded task, long amount) {
      int rank = OUTLIERS;
      while (rank > 0 && amounts[rank - 1] < amount) {
        rank--;
      }
      if (rank < OUTLIERS) {
        System.arraycopy(amounts, rank, amounts, rank + 1, OUTLIERS - rank - 1);
        amounts[rank] = amount;
        tasks.add(rank, task);
        if (tasks.size() > OUTLIERS) {
          tasks.remove(OUTLIERS);
        }
      }
    }
  }
}
