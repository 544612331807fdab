package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.event.Event;
import dev.spindle.core.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows each task from its launch to its one end. {@link TaskPlacer} says where it goes. */
final class TaskScheduler {
  private final ExecutorPool executors;
  private final Reporter reporter;
  private final TaskPlacer placer;
  private final Map<Long, TaskAttempt> live = new HashMap<>();
  private long nextTaskId;

  TaskScheduler(Settings settings, EventLoop loop, ExecutorPool executors, Reporter reporter) {
    this.executors = executors;
    this.reporter = reporter;
    this.placer = new TaskPlacer(settings.get(SchedulerSettings.LOCALITY_WAIT), loop, executors);
  }

  long nextTaskId() {
    return nextTaskId;
  }

  Optional<TaskAttempt> find(long taskId) {
    return Optional.ofNullable(live.get(taskId));
  }

  TaskSetManager submit(StageAttempt attempt, byte[] code, List<PreparedStage.Task> prepared) {
    List<Task> tasks = prepared.stream().map(task -> new Task(task, hostsOf(task))).toList();
    TaskSetManager taskSet = new TaskSetManager(attempt, code, tasks);
    placer.add(taskSet);
    return taskSet;
  }

  void runAgain(TaskSetManager taskSet, int partition) {
    if (taskSet.runAgain(partition)) {
      placer.add(taskSet);
    }
  }

  /** Launches no more of a set's tasks, and withdraws those that wait on executors. */
  void close(TaskSetManager taskSet) {
    placer.remove(taskSet);
    for (TaskAttempt task : taskSet.liveTasks()) {
      if (!task.started) {
        kill(task, "its stage attempt has ended");
      }
    }
    StageAttempt attempt = taskSet.attempt;
    ExecutorCommand drop = new ExecutorCommand.DropStage(attempt.stage.id, attempt.number);
    taskSet.executors.forEach(executor -> executors.send(executor, drop));
  }

  void kill(TaskAttempt task, String reason) {
    if (!task.killed) {
      task.killed = true;
      boolean interrupt = task.stageAttempt().interruptsTasks;
      executors.send(task.executor, new ExecutorCommand.KillTask(task.id(), interrupt, reason));
    }
  }

  /** Returns the task, unless it has ended before or its executor was declared lost. */
  Optional<TaskAttempt> end(ExecutorReport.TaskEnded report) {
    TaskAttempt task = live.get(report.taskId());
    if (task == null) {
      return Optional.empty();
    }
    TaskOutcome outcome = report.outcome();
    boolean killed = outcome instanceof TaskOutcome.Killed;
    if (killed && task.recalled) {
      task.task.attempts--; // It never ran, and users' code can see the number.
    }
    if (outcome instanceof TaskOutcome.Succeeded) {
      placer.time(task.taskSet, report.metrics().get(Metric.RUN_NANOS));
    }
    if (!task.started && !killed) {
      // It overtook the report of the task whose slot it took.
      reporter.taskStarted(task);
    }
    if (task.started || !killed) {
      reporter.taskEnded(task, endingOf(outcome), report.metrics());
    }
    forget(task);
    ExecutorState executor = task.executor;
    if (task.started && !executor.queued.isEmpty()) {
      TaskAttempt next = executor.queued.remove();
      placer.leftQueue(next);
      start(next);
    }
    placer.noteRoom(executor);
    return Optional.of(task);
  }

  /** Ends and returns the tasks of an executor that is gone. */
  List<TaskAttempt> abandon(ExecutorState executor, boolean blamesTasks) {
    List<TaskAttempt> tasks = new ArrayList<>(executor.running);
    Event.Ending ending = blamesTasks ? Event.Ending.FAILED : Event.Ending.STOPPED;
    tasks.forEach(task -> reporter.taskEnded(task, ending, new TaskMetrics()));
    tasks.addAll(executor.queued);
    tasks.forEach(this::forget);
    return tasks;
  }

  void placeTasks() {
    placer.place(this::launch);
  }

  private void launch(TaskSetManager taskSet, Task task, ExecutorState executor) {
    int stageId = taskSet.attempt.stage.id;
    int stageAttempt = taskSet.attempt.number;
    if (taskSet.executors.add(executor)) {
      executors.send(executor, new ExecutorCommand.AddStage(stageId, stageAttempt, taskSet.code));
    }
    TaskAttempt launch = new TaskAttempt(nextTaskId++, taskSet, task, executor);
    executors.send(
        executor,
        new ExecutorCommand.LaunchTask(
            launch.id(),
            stageId,
            stageAttempt,
            launch.partition(),
            task.attempts,
            task.prepared.input()));
    live.put(launch.id(), launch);
    taskSet.launched(launch);
    if (executor.freeSlots() > 0) {
      start(launch);
      placer.noteRoom(executor);
    } else {
      executor.queued.add(launch);
    }
  }

  private void start(TaskAttempt task) {
    task.started = true;
    executors.occupySlot(task);
    reporter.taskStarted(task);
  }

  private void forget(TaskAttempt task) {
    live.remove(task.id());
    task.taskSet.ended(task);
    if (task.started) {
      executors.releaseSlot(task);
    } else {
      task.executor.queued.remove(task);
      placer.leftQueue(task);
    }
  }

  private List<String> hostsOf(PreparedStage.Task task) {
    if (task.preferredExecutors().isEmpty()) {
      return task.preferredHosts();
    }
    return task.preferredExecutors().stream()
        .flatMap(executor -> executors.nodeOf(executor).stream())
        .map(NodeId::host)
        .distinct()
        .toList();
  }

  private static Event.Ending endingOf(TaskOutcome outcome) {
    if (outcome instanceof TaskOutcome.Succeeded) {
      return Event.Ending.SUCCEEDED;
    }
    return outcome instanceof TaskOutcome.Failed || outcome instanceof TaskOutcome.FetchFailed
        ? Event.Ending.FAILED
        : Event.Ending.STOPPED;
  }
}
