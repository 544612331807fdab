package dev.spindle.core.event.console;

import dev.spindle.core.common.Times;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.JobStatus;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.event.status.TaskTotals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** How far the oldest running job has come, while {@code otherJobs} more run. */
record Progress(StatusStore store, JobStatus job, int otherJobs) {
  static Optional<Progress> of(StatusStore store) {
    List<JobStatus> jobs = store.activeJobs();
    return jobs.isEmpty()
        ? Optional.empty()
        : Optional.of(new Progress(store, jobs.get(0), jobs.size() - 1));
  }

  /** Of the tasks of all its stages. */
  double fraction() {
    return (double) job.completedTasks() / Math.max(1, job.taskCount());
  }

  /** The part that matters most comes first, since a terminal cuts it short. */
  String text(long now) {
    StringBuilder text = new StringBuilder();
    Optional<StageStatus> running =
        store.activeStageIds().stream()
            .filter(job.stageIds()::contains)
            .findFirst()
            .flatMap(store::stage);
    running.ifPresent(
        stage -> text.append(describe(stage, job, store.application(), now)).append(", "));
    text.append("job ").append(job.jobId()).append(": ");
    text.append(Objects.requireNonNullElse(job.description(), job.name()));
    if (otherJobs > 0) {
      text.append(", and ").append(otherJobs).append(" more");
    }
    return ConsoleText.of(text.toString());
  }

  /** The estimate is the stage's, as nothing is known of the stages that have not begun. */
  private static String describe(
      StageStatus stage, JobStatus job, ApplicationStatus application, long now) {
    TaskTotals tasks = stage.tasks();
    String counts =
        "stage %s of %s: %s/%s tasks"
            .formatted(
                job.stageIds().indexOf(stage.stageId()) + 1,
                job.stageIds().size(),
                tasks.succeeded(),
                stage.taskCount());
    if (application.slots() == 0) {
      return counts + ", waiting for executors";
    }
    if (tasks.succeeded() == 0 || tasks.running() == 0) {
      return counts;
    }
    double taskMillis = (double) tasks.busyMillis() / tasks.succeeded();
    long silentMillis = now - application.lastEventTime();
    if (silentMillis > 1000 + 2 * taskMillis) { // The tasks so far say nothing of these.
      return counts + ", " + tasks.running() + " running for over " + Times.format(silentMillis);
    }
    // The tasks that run are half done, on average.
    double tasksLeft = stage.taskCount() - tasks.succeeded() - tasks.running() / 2.0;
    return counts + ", " + ConsoleText.timeLeft((long) (tasksLeft * taskMillis / tasks.running()));
  }
}
