package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.TaskOutcome;
import java.util.HashSet;
import java.util.Set;

/** The attempts of one stage that could not read their input, since it last finished. */
final class FetchFailures {
  private final Set<Long> damagedTaskIds = new HashSet<>();
  private int count;
  private String firstCause = "";
  private long firstRepairTaskId;

  /**
   * Finding more damage among the outputs that were there at the last counted failure does not
   * count: there are only so many, and each attempt repairs some.
   */
  void add(TaskOutcome.FetchFailed failure, long nextTaskId) {
    if (count == 0) {
      firstCause = failure.description();
    }
    boolean isOldDamage =
        failure.mapIndex() != TaskOutcome.FetchFailed.NO_MAP
            && failure.mapTaskId() < firstRepairTaskId
            && damagedTaskIds.add(failure.mapTaskId());
    if (count == 0 || !isOldDamage) {
      count++;
      firstRepairTaskId = nextTaskId;
    }
  }

  int count() {
    return count;
  }

  String firstCause() {
    return firstCause;
  }

  void clear() {
    count = 0;
    damagedTaskIds.clear();
  }
}
