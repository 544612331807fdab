package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.settings.SettingType;
import java.time.InstantSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Posts the scheduler's events, stamped with the time. */
final class Reporter {
  private final EventBus events;
  private final InstantSource clock;

  Reporter(EventBus events, InstantSource clock) {
    this.events = events;
    this.clock = clock;
  }

  void jobStarted(Job job, String name) {
    Set<String> tags =
        Set.copyOf(
            SettingType.LIST.parser().apply(job.properties.getOrDefault(JobRequest.TAGS, "")));
    events.post(
        new Event.JobStarted(
            clock.millis(), job.id, name, job.properties.get(JobRequest.GROUP), tags));
  }

  void jobEnded(int jobId, JobOutcome.@Nullable Failure failure) {
    events.post(new Event.JobEnded(clock.millis(), jobId, endingOf(failure)));
  }

  void stagePlanned(Job job, Stage stage) {
    events.post(new Event.StagePlanned(job.id, stage.id, stage.name, stage.taskCount()));
  }

  void stageStarted(StageAttempt attempt, int taskCount) {
    Stage stage = attempt.stage;
    events.post(
        new Event.StageStarted(clock.millis(), stage.id, attempt.number, stage.name, taskCount));
  }

  void stageEnded(StageAttempt attempt, Event.Ending ending) {
    events.post(new Event.StageEnded(clock.millis(), attempt.stage.id, attempt.number, ending));
  }

  void taskStarted(TaskAttempt task) {
    events.post(new Event.TaskStarted(clock.millis(), task.info));
  }

  void taskEnded(TaskAttempt task, Event.Ending ending, TaskMetrics metrics) {
    events.post(new Event.TaskEnded(clock.millis(), task.info, ending, metrics));
  }

  void executorAdded(ExecutorInfo executor) {
    events.post(new Event.ExecutorAdded(clock.millis(), executor));
  }

  void executorRemoved(ExecutorId executor, String reason) {
    events.post(new Event.ExecutorRemoved(clock.millis(), executor, reason));
  }

  static Event.Ending endingOf(JobOutcome.@Nullable Failure failure) {
    if (failure == null) {
      return Event.Ending.SUCCEEDED;
    }
    return failure.cancelled() ? Event.Ending.STOPPED : Event.Ending.FAILED;
  }
}
