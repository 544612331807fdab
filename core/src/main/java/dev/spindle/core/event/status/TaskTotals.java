package dev.spindle.core.event.status;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.event.Tally;
import java.util.Map;

/**
 * Exact totals of some task attempts.
 *
 * @param busyMillis how long those that have ended held their slots
 * @param metrics every metric, over those that succeeded
 */
public record TaskTotals(
    int running,
    long succeeded,
    long failed,
    long stopped,
    long busyMillis,
    Map<Metric, Long> metrics) {
  static TaskTotals of(int running, Tally ended) {
    return new TaskTotals(
        running,
        ended.succeeded(),
        ended.failed(),
        ended.stopped(),
        ended.busyMillis(),
        ended.metrics().toMap());
  }

  public long get(Metric metric) {
    return metrics.getOrDefault(metric, 0L);
  }

  public long shuffleReadBytes() {
    return get(Metric.SHUFFLE_LOCAL_BYTES) + get(Metric.SHUFFLE_REMOTE_BYTES);
  }
}
