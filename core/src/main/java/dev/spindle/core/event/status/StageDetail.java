package dev.spindle.core.event.status;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.cluster.Metric;
import java.util.List;
import java.util.Map;

/**
 * A stage attempt with its tasks.
 *
 * @param tasks by id: those that run, and of those that ended an even sample, the slowest, the
 *     largest and the first failures
 * @param sampled whether some tasks are missing from them
 * @param distributions for every metric
 * @param shuffleRead of local and remote bytes together
 * @param byExecutor by the executor's number; empty once an old stage has had to make room
 * @param slowClasses how many values of each class went to Java serialization or Kryo
 */
public record StageDetail(
    StageStatus stage,
    List<TaskStatus> tasks,
    boolean sampled,
    Map<Metric, Distribution> distributions,
    Distribution shuffleRead,
    Map<Integer, TaskTotals> byExecutor,
    Map<String, Long> slowClasses) {
  public Distribution distribution(Metric metric) {
    return requireNonNull(distributions.get(metric));
  }
}
