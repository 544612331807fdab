package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one stage attempt, indexed by where they would like to run. A task lies in several
 * queues, and is dropped from the others only when it reaches their heads.
 */
final class TaskSetManager {
  /** How well an executor suits a task, best first. */
  enum Locality {
    EXECUTOR,
    HOST,
    NO_PREFERENCE,
    ANY
  }

  static final long UNKNOWN = -1;

  final StageAttempt attempt;
  final byte[] code;

  /** Those that have been sent the code. */
  final Set<ExecutorState> executors = new LinkedHashSet<>();

  /** Tasks that were launched before. They go ahead of the others, to any free slot. */
  final Deque<Task> returned = new ArrayDeque<>();

  /** When the set stops waiting for locality. Fixed when it first does so. */
  long localityDeadline = UNKNOWN;

  private final Map<Integer, Task> byPartition = new HashMap<>();
  private final Map<ExecutorId, Deque<Task>> byExecutor = new HashMap<>();
  private final Map<String, Deque<Task>> byHost = new HashMap<>();
  private final Deque<Task> withoutPreference = new ArrayDeque<>();
  private final Deque<Task> withPreference = new ArrayDeque<>();
  private final Set<TaskAttempt> live = new LinkedHashSet<>();
  private int pendingCount;
  private int doneCount;
  private int timedCount;
  private long timedNanos;

  TaskSetManager(StageAttempt attempt, byte[] code, List<Task> tasks) {
    this.attempt = attempt;
    this.code = code;
    this.pendingCount = tasks.size();
    for (Task task : tasks) {
      byPartition.put(task.prepared.partition(), task);
      (task.hosts.isEmpty() ? withoutPreference : withPreference).add(task);
      for (ExecutorId executor : task.prepared.preferredExecutors()) {
        byExecutor.computeIfAbsent(executor, id -> new ArrayDeque<>()).add(task);
      }
      for (String host : task.hosts) {
        byHost.computeIfAbsent(host, name -> new ArrayDeque<>()).add(task);
      }
    }
  }

  int pendingCount() {
    return pendingCount;
  }

  boolean isFinished() {
    return doneCount == byPartition.size();
  }

  boolean hasLiveTasks() {
    return !live.isEmpty();
  }

  List<TaskAttempt> liveTasks() {
    return List.copyOf(live);
  }

  /** Whether any executor could find a task at this level. */
  boolean offers(Locality locality) {
    return switch (locality) {
      case EXECUTOR -> !byExecutor.isEmpty();
      case HOST -> !byHost.isEmpty();
      case NO_PREFERENCE -> firstUntried(withoutPreference) != null;
      case ANY -> firstUntried(withPreference) != null;
    };
  }

  /** The next task that was never launched and suits an executor this well. */
  @Nullable Task peek(ExecutorState executor, Locality locality) {
    return firstUntried(
        switch (locality) {
          case EXECUTOR -> byExecutor.get(executor.id());
          case HOST -> byHost.get(executor.host());
          case NO_PREFERENCE -> withoutPreference;
          case ANY -> withPreference;
        });
  }

  void launched(TaskAttempt launch) {
    launch.task.state = Task.State.LAUNCHED;
    launch.task.live = launch;
    launch.task.attempts++;
    launch.task.untried = false;
    pendingCount--;
    live.add(launch);
  }

  void ended(TaskAttempt launch) {
    live.remove(launch);
    launch.task.live = null;
    if (launch.task.state == Task.State.LAUNCHED) {
      launch.task.state = Task.State.IDLE;
    }
  }

  /** Returns whether the partition's task was idle, and so is pending now. */
  boolean runAgain(int partition) {
    Task task = byPartition.get(partition);
    if (task == null || task.state != Task.State.IDLE) {
      return false;
    }
    task.state = Task.State.PENDING;
    pendingCount++;
    returned.add(task);
    return true;
  }

  /** Marks a partition as done, and returns the attempt here that is still at work on it. */
  Optional<TaskAttempt> finish(int partition) {
    Task task = byPartition.get(partition);
    if (task == null || task.state == Task.State.DONE) {
      return Optional.empty();
    }
    if (task.state == Task.State.PENDING) {
      pendingCount--;
      returned.remove(task);
    }
    task.state = Task.State.DONE;
    doneCount++;
    return Optional.ofNullable(task.live);
  }

  void time(long runNanos) {
    timedCount++;
    timedNanos += runNanos;
  }

  /** {@link #UNKNOWN} until a task has succeeded. */
  long meanRunNanos() {
    return timedCount == 0 ? UNKNOWN : timedNanos / timedCount;
  }

  private static @Nullable Task firstUntried(@Nullable Deque<Task> queue) {
    while (queue != null && !queue.isEmpty()) {
      Task first = queue.element();
      if (first.state == Task.State.PENDING && first.untried) {
        return first;
      }
      queue.remove();
    }
    return null;
  }
}
