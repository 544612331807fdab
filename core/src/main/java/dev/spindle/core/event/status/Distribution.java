package dev.spindle.core.event.status;

import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * How a measure is spread over the tasks of a stage attempt that succeeded. The least and the most
 * are exact. The others are exact unless {@link StageDetail#sampled}.
 */
public record Distribution(long min, long p25, long median, long p75, long p95, long max) {
  static Distribution of(
      List<Event.TaskEnded> sample, ToLongFunction<TaskMetrics> measure, long min, long max) {
    long[] sorted = new long[sample.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = measure.applyAsLong(sample.get(i).metrics());
    }
    Arrays.sort(sorted);
    return new Distribution(
        min, at(sorted, 25), at(sorted, 50), at(sorted, 75), at(sorted, 95), max);
  }

  private static long at(long[] sorted, int percent) {
    return sorted.length == 0 ? 0 : sorted[(sorted.length - 1) * percent / 100];
  }
}
