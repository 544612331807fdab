package dev.spindle.api.context;

import dev.spindle.core.event.StatusStore;
import java.util.List;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkExecutorInfo;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;

/** The status store's entries behind Spark's interfaces. */
public final class StatusViews {
  private StatusViews() {}

  public static int[] toArray(List<Integer> ids) {
    return ids.stream().mapToInt(Integer::intValue).toArray();
  }

  public static SparkJobInfo of(StatusStore.JobStatus job) {
    return new JobView(job.jobId(), job.stageIds(), JobExecutionStatus.valueOf(job.state().name()));
  }

  public static SparkStageInfo of(StatusStore.StageStatus stage) {
    return new StageView(
        stage.stageId(),
        stage.attempt(),
        stage.submissionTime(),
        stage.name(),
        stage.taskCount(),
        stage.activeTasks(),
        stage.completedTasks(),
        stage.failedTasks());
  }

  public static SparkExecutorInfo of(StatusStore.ExecutorStatus executor) {
    return new ExecutorView(
        executor.info().node().host(), executor.info().node().port(), executor.runningTasks());
  }

  private record JobView(int jobId, List<Integer> stages, JobExecutionStatus status)
      implements SparkJobInfo {
    @Override
    public int[] stageIds() {
      return toArray(stages);
    }
  }

  private record StageView(
      int stageId,
      int currentAttemptId,
      long submissionTime,
      String name,
      int numTasks,
      int numActiveTasks,
      int numCompletedTasks,
      int numFailedTasks)
      implements SparkStageInfo {}

  private record ExecutorView(String host, int port, int numRunningTasks)
      implements SparkExecutorInfo {}
}
