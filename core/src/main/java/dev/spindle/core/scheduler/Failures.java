package dev.spindle.core.scheduler;

import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.scheduler.JobOutcome.Failure;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What users are told when a job does not succeed. */
final class Failures {
  static final byte[] NO_EXCEPTION = new byte[0];

  private Failures() {}

  static JobOutcome outcome(Failure failure) {
    return new JobOutcome(List.of(), List.of(), failure);
  }

  static Failure of(String message) {
    return new Failure(message, false, null, NO_EXCEPTION);
  }

  static Failure stopped() {
    return new Failure(
        "The job was cancelled because its context was stopped.", true, null, NO_EXCEPTION);
  }

  static Failure cancelled(Job job, String reason) {
    String message = "Job " + job.id + " cancelled" + (reason.isBlank() ? "." : ": " + reason);
    return new Failure(message, true, null, NO_EXCEPTION);
  }

  static Failure schedulerFault(Throwable fault) {
    String message = "The scheduler failed, and this context can run no more jobs: " + fault;
    return new Failure(message, false, fault, NO_EXCEPTION);
  }

  static Failure notPrepared(String subject, Throwable cause) {
    String message =
        cause instanceof SpindleException
            ? String.valueOf(cause.getMessage())
            : subject + " could not start: " + cause;
    return new Failure(message, false, cause, NO_EXCEPTION);
  }

  static Failure task(TaskAttempt task, int tries, String description, byte[] exception) {
    String when = tries == 1 ? "on " : tries + " times, last on ";
    String message = task + " failed " + when + task.executor + ": " + description;
    return new Failure(message, false, null, exception);
  }

  static Failure unreadableInput(Stage stage, FetchFailures failures) {
    return of(
        stage
            + " could not read its shuffle input in "
            + failures.count()
            + " attempts ("
            + SchedulerSettings.STAGE_MAX_ATTEMPTS.key()
            + "). The first cause: "
            + failures.firstCause());
  }

  static Failure unsteadyCache(Stage stage, int rddId, int times) {
    return of(
        "%s reads cached RDD %d, whose partitions were lost or evicted and came out differently %d times (%s). They are read more than once, so the job would mix two versions. Persist the RDD with MEMORY_AND_DISK, or checkpoint it."
            .formatted(stage, rddId, times, SchedulerSettings.STAGE_MAX_ATTEMPTS.key()));
  }

  static Failure unschedulable(Stage stage, String lastFailure, Set<String> excludedHosts) {
    return of(
        "%s has a task that is excluded from every executor, and no other came in time (%s). Mend the cause of the failures, or turn off %s.%s%s"
            .formatted(
                stage,
                ExclusionSettings.UNSCHEDULABLE_TIMEOUT.key(),
                ExclusionSettings.ENABLED.key(),
                excludedHosts.isEmpty()
                    ? ""
                    : " Earlier failures have excluded the hosts %s for %s."
                        .formatted(new TreeSet<>(excludedHosts), ExclusionSettings.TIMEOUT.key()),
                lastFailure.isEmpty() ? "" : " The last failure: " + lastFailure));
  }

  static Failure resultsTooLarge(Stage stage, long bytes, long limit) {
    return of(
        "The results of %s reached %s, more than %s (%s). Save them to files, fetch fewer, or raise the limit."
            .formatted(
                stage.name,
                Sizes.format(bytes),
                SchedulerSettings.MAX_RESULT_SIZE.key(),
                Sizes.format(limit)));
  }

  static String firstLine(String description) {
    return description.lines().findFirst().orElse("");
  }
}
