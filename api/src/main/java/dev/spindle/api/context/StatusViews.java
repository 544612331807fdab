package dev.spindle.api.context;

import dev.spindle.core.event.status.ExecutorStatus;
import dev.spindle.core.event.status.JobStatus;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.State;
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

  public static SparkJobInfo of(JobStatus job) {
    State state = job.state() == State.STOPPED ? State.FAILED : job.state();
    return new JobView(job.jobId(), job.stageIds(), JobExecutionStatus.valueOf(state.name()));
  }

  public static SparkStageInfo of(StageStatus stage) {
    return new StageView(
        stage.stageId(),
        stage.attempt(),
        stage.startTime(),
        stage.name(),
        stage.taskCount(),
        stage.tasks().running(),
        (int) stage.tasks().succeeded(),
        (int) stage.tasks().failed());
  }

  public static SparkExecutorInfo of(ExecutorStatus executor) {
    return new ExecutorView(executor.host(), executor.port(), executor.tasks().running());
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
