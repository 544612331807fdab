package org.apache.spark.api.java;

import org.apache.spark.SparkContext;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.SparkStatusTracker;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Tells of active and recent jobs and stages. */
public class JavaSparkStatusTracker {
  private final SparkStatusTracker tracker;

  JavaSparkStatusTracker(SparkContext context) {
    tracker = context.statusTracker();
  }

  /** A null group asks for the jobs that have none. */
  public int[] getJobIdsForGroup(@Nullable String jobGroup) {
    return tracker.getJobIdsForGroup(jobGroup);
  }

  public int[] getActiveStageIds() {
    return tracker.getActiveStageIds();
  }

  public int[] getActiveJobIds() {
    return tracker.getActiveJobIds();
  }

  /** Returns null for a job that is unknown or long past. */
  public @Nullable SparkJobInfo getJobInfo(int jobId) {
    Option<SparkJobInfo> job = tracker.getJobInfo(jobId);
    return job.isDefined() ? job.get() : null;
  }

  /** Returns null for a stage that is unknown or long past. */
  public @Nullable SparkStageInfo getStageInfo(int stageId) {
    Option<SparkStageInfo> stage = tracker.getStageInfo(stageId);
    return stage.isDefined() ? stage.get() : null;
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return tracker.getExecutorInfos();
  }
}
