package org.apache.spark;

import dev.spindle.api.context.StatusViews;
import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.StatusStore;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Tells of active and recent jobs and stages. */
public class SparkStatusTracker {
  private final StatusStore store;

  SparkStatusTracker(StatusStore store) {
    this.store = store;
  }

  /** A null group asks for the jobs that have none. */
  public int[] getJobIdsForGroup(@Nullable String jobGroup) {
    return StatusViews.toArray(store.jobIdsForGroup(jobGroup));
  }

  public int[] getJobIdsForTag(String jobTag) {
    return StatusViews.toArray(store.jobIdsForTag(jobTag));
  }

  public int[] getActiveStageIds() {
    return StatusViews.toArray(store.activeStageIds());
  }

  public int[] getActiveJobIds() {
    return StatusViews.toArray(store.activeJobIds());
  }

  public Option<SparkJobInfo> getJobInfo(int jobId) {
    return Option.apply(store.job(jobId).map(StatusViews::of).orElse(null));
  }

  public Option<SparkStageInfo> getStageInfo(int stageId) {
    return Option.apply(store.stage(stageId).map(StatusViews::of).orElse(null));
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return store.executors().stream()
        .filter(ExecutorStatus::isAlive)
        .map(StatusViews::of)
        .toArray(SparkExecutorInfo[]::new);
  }
}
