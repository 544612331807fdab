package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorReport;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.scheduler.pool.Pools;
import dev.spindle.core.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows each task from its launch to its one end. {@link TaskPlacer} says where it goes. */
final class TaskScheduler {
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final Pools pools;
  private final TaskSetExclusions.Limits exclusionLimits;
  private final TaskReaper reaper;
  private final Reporter reporter;
  private final TaskPlacer placer;
  private final Map<Long, TaskAttempt> live = new HashMap<>();
  private final Set<TaskSetManager> openSets = new LinkedHashSet<>();
  private long nextTaskId;

  TaskScheduler(Settings settings, EventLoop loop, ExecutorPool executors, Reporter reporter) {
    this.executors = executors;
    this.reporter = reporter;
    this.loop = loop;
    this.pools = Pools.load(settings);
    this.exclusionLimits = new TaskSetExclusions.Limits(settings);
    this.reaper = new TaskReaper(settings, loop, executors, this::find);
    this.placer =
        new TaskPlacer(pools.isFair(), new LocalityWaits(settings, loop, executors), executors);
  }

  long nextTaskId() {
    return nextTaskId;
  }

  Optional<TaskAttempt> find(long taskId) {
    return Optional.ofNullable(live.get(taskId));
  }

  /** Those that may still launch tasks. */
  Collection<TaskSetManager> openSets() {
    return openSets;
  }

  TaskSetManager submit(
      StageAttempt attempt,
      byte[] code,
      List<PreparedStage.Task> prepared,
      Map<String, String> racksByHost) {
    List<Task> tasks = prepared.stream().map(task -> locate(task, racksByHost)).toList();
    TaskSetManager taskSet =
        new TaskSetManager(
            attempt,
            code,
            tasks,
            pools.named(attempt.poolName),
            new TaskSetExclusions(exclusionLimits));
    openSets.add(taskSet);
    placer.add(taskSet);
    return taskSet;
  }

  void runAgain(TaskSetManager taskSet, int partition) {
    if (taskSet.runAgain(partition)) {
      placer.add(taskSet);
    }
  }

  /** Has a second attempt run beside a slow one. */
  void copy(TaskAttempt slow) {
    slow.copied = true;
    slow.taskSet.toCopy.add(slow);
    placer.add(slow.taskSet);
  }

  void drain(ExecutorState executor) {
    executors.drain(executor);
    placer.recallAll(executor);
  }

  /** Launches no more of a set's tasks, and withdraws those that wait on executors. */
  void close(TaskSetManager taskSet) {
    openSets.remove(taskSet);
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
      reaper.watch(task.id(), reason);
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
    if (killed && task.recalled && task.task.attempts == task.number + 1) {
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
      reporter.taskEnded(task, outcome, report.metrics());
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
  List<TaskAttempt> abandon(ExecutorState executor, TaskOutcome ofRunning) {
    List<TaskAttempt> tasks = new ArrayList<>(executor.running);
    tasks.forEach(task -> reporter.taskEnded(task, ofRunning, new TaskMetrics()));
    tasks.addAll(executor.queued);
    tasks.forEach(this::forget);
    return tasks;
  }

  void placeTasks(Predicate<TaskSetManager> held) {
    placer.place(this::launch, held);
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
            launch.number,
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
    task.startNanos = loop.now();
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

  private Task locate(PreparedStage.Task task, Map<String, String> racksByHost) {
    if (task.preferredExecutors().isEmpty()) {
      List<String> hosts = task.preferredHosts();
      return new Task(
          task, hosts, racksByHost.isEmpty() ? List.of() : distinct(hosts, racksByHost::get));
    }
    List<ExecutorInfo> holders =
        task.preferredExecutors().stream().flatMap(id -> executors.infoOf(id).stream()).toList();
    return new Task(
        task,
        distinct(holders, holder -> holder.node().host()),
        distinct(holders, ExecutorInfo::rack));
  }

  private static <T> List<String> distinct(List<T> places, Function<T, @Nullable String> name) {
    List<String> names = new ArrayList<>(places.size());
    for (T place : places) {
      String found = name.apply(place);
      if (found != null && !names.contains(found)) {
        names.add(found);
      }
    }
    return names;
  }
}
