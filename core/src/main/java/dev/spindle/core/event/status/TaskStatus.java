package dev.spindle.core.event.status;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One task attempt.
 *
 * @param executor its number
 * @param metrics every metric; all 0 while it runs
 */
public record TaskStatus(
    long taskId,
    int partition,
    int attempt,
    boolean speculative,
    int executor,
    State state,
    long startTime,
    long endTime,
    @Nullable String failure,
    Map<Metric, Long> metrics,
    List<TaskNote> notes) {
  static TaskStatus of(Event.TaskStarted started) {
    return of(started.task(), State.RUNNING, started.time(), 0, null, new TaskMetrics());
  }

  static TaskStatus of(Event.TaskEnded ended) {
    return of(
        ended.task(),
        State.of(ended.ending()),
        ended.startTime(),
        ended.time(),
        ended.failure(),
        ended.metrics());
  }

  private static TaskStatus of(
      Event.TaskInfo task,
      State state,
      long startTime,
      long endTime,
      @Nullable String failure,
      TaskMetrics metrics) {
    return new TaskStatus(
        task.taskId(),
        task.partition(),
        task.attempt(),
        task.speculative(),
        task.executor().number(),
        state,
        startTime,
        endTime,
        failure,
        metrics.toMap(),
        metrics.notes());
  }

  public long get(Metric metric) {
    return metrics.getOrDefault(metric, 0L);
  }

  public long shuffleReadBytes() {
    return get(Metric.SHUFFLE_LOCAL_BYTES) + get(Metric.SHUFFLE_REMOTE_BYTES);
  }
}
