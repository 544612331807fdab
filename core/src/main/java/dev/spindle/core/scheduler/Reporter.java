package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.settings.Settings;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Posts the scheduler's events, stamped with the time. */
final class Reporter {
  private final EventBus events;
  private final InstantSource clock;
  private final Secrets secrets;

  /** For each current stage attempt, why the latest of its tasks to fail did so. */
  private final Map<StageAttempt, String> failures = new HashMap<>();

  Reporter(Settings settings, EventBus events, InstantSource clock) {
    this.events = events;
    this.clock = clock;
    this.secrets = new Secrets(settings);
  }

  void jobStarted(Job job, String name) {
    events.post(new Event.JobStarted(clock.millis(), job.id, name, secrets.hideIn(job.properties)));
  }

  void jobEnded(int jobId, JobOutcome.@Nullable Failure failure) {
    String message = failure == null ? null : failure.message();
    events.post(new Event.JobEnded(clock.millis(), jobId, endingOf(failure), message));
  }

  void stagePlanned(Job job, Stage stage) {
    events.post(
        new Event.StagePlanned(
            job.id,
            stage.id,
            stage.name,
            stage.taskCount(),
            stage.definition.rdds(),
            stage instanceof ResultStage));
  }

  void stageStarted(StageAttempt attempt, int taskCount) {
    Stage stage = attempt.stage;
    events.post(
        new Event.StageStarted(clock.millis(), stage.id, attempt.number, stage.name, taskCount));
  }

  void stageEnded(StageAttempt attempt, Event.Ending ending) {
    String latest = failures.remove(attempt);
    String failure = ending == Event.Ending.FAILED ? latest : null;
    events.post(
        new Event.StageEnded(clock.millis(), attempt.stage.id, attempt.number, ending, failure));
  }

  void taskStarted(TaskAttempt task) {
    task.startMillis = clock.millis();
    events.post(new Event.TaskStarted(task.startMillis, task.info));
  }

  void taskEnded(TaskAttempt task, TaskOutcome outcome, TaskMetrics metrics) {
    if (outcome instanceof TaskOutcome.Succeeded) {
      taskEnded(task, Event.Ending.SUCCEEDED, metrics, null);
    } else if (outcome instanceof TaskOutcome.Failed failed) {
      taskEnded(task, Event.Ending.FAILED, metrics, failed.description());
    } else if (outcome instanceof TaskOutcome.FetchFailed failed) {
      taskEnded(task, Event.Ending.FAILED, metrics, "Fetch failed: " + failed.description());
    } else if (outcome instanceof TaskOutcome.Killed killed) {
      taskEnded(task, Event.Ending.STOPPED, metrics, killed.reason());
    } else {
      taskEnded(task, Event.Ending.STOPPED, metrics, "another attempt commits its output");
    }
  }

  void executorAdded(ExecutorInfo executor) {
    events.post(new Event.ExecutorAdded(clock.millis(), executor));
  }

  void executorRemoved(ExecutorId executor, String reason) {
    events.post(new Event.ExecutorRemoved(clock.millis(), executor, reason));
  }

  void blockUpdated(ExecutorId holder, BlockId block, long memoryBytes, long diskBytes) {
    if (block.kind() == BlockId.Kind.RDD) {
      events.post(
          new Event.BlockUpdated(holder, block.owner(), block.index(), memoryBytes, diskBytes));
    }
  }

  void rddUnpersisted(int rddId) {
    events.post(new Event.RddUnpersisted(rddId));
  }

  static Event.Ending endingOf(JobOutcome.@Nullable Failure failure) {
    if (failure == null) {
      return Event.Ending.SUCCEEDED;
    }
    return failure.cancelled() ? Event.Ending.STOPPED : Event.Ending.FAILED;
  }

  private void taskEnded(
      TaskAttempt task, Event.Ending ending, TaskMetrics metrics, @Nullable String failure) {
    if (ending == Event.Ending.FAILED && failure != null && task.isWanted()) {
      failures.put(task.stageAttempt(), failure);
    }
    events.post(
        new Event.TaskEnded(clock.millis(), task.startMillis, task.info, ending, metrics, failure));
  }
}
