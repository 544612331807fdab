package dev.spindle.core.event;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The state of active and recent jobs and stages, and of live executors. Thread-safe, and up to
 * date by the time a job's outcome is seen.
 */
public final class StatusStore implements EventListener {
  /** How many jobs, and how many stages, are kept besides the active ones. */
  static final int HISTORY = 1000;

  /** A cancelled job counts as failed. */
  public enum JobState {
    RUNNING,
    SUCCEEDED,
    FAILED
  }

  /** A job. Stages that it could skip are not among {@code stageIds}. */
  public record JobStatus(int jobId, List<Integer> stageIds, JobState state) {}

  /** The latest attempt of a stage. {@code submissionTime} is 0 until it starts. */
  public record StageStatus(
      int stageId,
      int attempt,
      long submissionTime,
      String name,
      int taskCount,
      int activeTasks,
      int completedTasks,
      int failedTasks) {}

  /** A live executor. */
  public record ExecutorStatus(ExecutorInfo info, int runningTasks) {}

  private final History<JobEntry> jobs = new History<>(HISTORY);
  private final History<StageEntry> stages = new History<>(HISTORY);
  private final Map<ExecutorId, ExecutorStatus> executors = new LinkedHashMap<>();

  /** Newest first. A null group asks for the jobs that have none. */
  public synchronized List<Integer> jobIdsForGroup(@Nullable String group) {
    return jobIds(job -> Objects.equals(job.started.group(), group));
  }

  /** Newest first. */
  public synchronized List<Integer> jobIdsForTag(String tag) {
    return jobIds(job -> job.started.tags().contains(tag));
  }

  public synchronized List<Integer> activeJobIds() {
    return jobs.activeIds();
  }

  public synchronized List<Integer> activeStageIds() {
    return stages.activeIds();
  }

  public synchronized Optional<JobStatus> job(int jobId) {
    return jobs.find(jobId).map(job -> new JobStatus(jobId, List.copyOf(job.stageIds), job.state));
  }

  public synchronized Optional<StageStatus> stage(int stageId) {
    return stages.find(stageId).map(StageEntry::status);
  }

  public synchronized List<ExecutorStatus> executors() {
    return List.copyOf(executors.values());
  }

  @Override
  public boolean runsInline() {
    return true;
  }

  @Override
  public synchronized void onEvent(Event event) {
    if (event instanceof Event.TaskStarted started) {
      countRunning(started.task(), 1);
    } else if (event instanceof Event.TaskEnded ended) {
      countRunning(ended.task(), -1);
      stageOf(ended.task()).ifPresent(stage -> stage.count(ended.ending()));
    } else if (event instanceof Event.StagePlanned planned) {
      plan(planned);
    } else if (event instanceof Event.StageStarted started) {
      stages.activate(started.stageId(), new StageEntry(started));
    } else if (event instanceof Event.StageEnded ended) {
      stages.retire(ended.stageId());
    } else if (event instanceof Event.JobStarted started) {
      jobs.activate(started.jobId(), new JobEntry(started));
    } else if (event instanceof Event.JobEnded ended) {
      JobState state =
          ended.ending() == Event.Ending.SUCCEEDED ? JobState.SUCCEEDED : JobState.FAILED;
      jobs.find(ended.jobId()).ifPresent(job -> job.state = state);
      jobs.retire(ended.jobId());
    } else if (event instanceof Event.ExecutorAdded added) {
      executors.put(added.executor().id(), new ExecutorStatus(added.executor(), 0));
    } else if (event instanceof Event.ExecutorRemoved removed) {
      executors.remove(removed.executor());
    }
  }

  private List<Integer> jobIds(Predicate<JobEntry> wanted) {
    return jobs.all()
        .filter(wanted)
        .map(job -> job.started.jobId())
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  private void plan(Event.StagePlanned planned) {
    int stageId = planned.stageId();
    jobs.find(planned.jobId()).ifPresent(job -> job.stageIds.add(stageId));
    if (stages.find(stageId).isEmpty()) {
      Event.StageStarted notYet =
          new Event.StageStarted(0, stageId, 0, planned.name(), planned.taskCount());
      stages.remember(stageId, new StageEntry(notYet));
    }
  }

  private void countRunning(Event.TaskInfo task, int change) {
    stageOf(task).ifPresent(stage -> stage.active += change);
    executors.computeIfPresent(
        task.executor(),
        (id, executor) -> new ExecutorStatus(executor.info(), executor.runningTasks() + change));
  }

  private Optional<StageEntry> stageOf(Event.TaskInfo task) {
    return stages
        .find(task.stageId())
        .filter(stage -> stage.started.attempt() == task.stageAttempt());
  }

  private static final class JobEntry {
    final Event.JobStarted started;
    final List<Integer> stageIds = new ArrayList<>();
    JobState state = JobState.RUNNING;

    JobEntry(Event.JobStarted started) {
      this.started = started;
    }
  }

  private static final class StageEntry {
    final Event.StageStarted started;
    int active;
    int completed;
    int failed;

    StageEntry(Event.StageStarted started) {
      this.started = started;
    }

    void count(Event.Ending ending) {
      if (ending == Event.Ending.SUCCEEDED) {
        completed++;
      } else if (ending == Event.Ending.FAILED) {
        failed++;
      }
    }

    StageStatus status() {
      return new StageStatus(
          started.stageId(),
          started.attempt(),
          started.time(),
          started.name(),
          started.taskCount(),
          active,
          completed,
          failed);
    }
  }
}
