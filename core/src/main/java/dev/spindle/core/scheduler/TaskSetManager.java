package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.scheduler.pool.Pool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
    RACK,
    ANY
  }

  static final long NEVER = -1;

  final StageAttempt attempt;
  final byte[] code;
  final Pool pool;
  final TaskSetExclusions exclusions;
  final RunTimes runTimes = new RunTimes();

  /** Those that have been sent the code. */
  final Set<ExecutorState> executors = new LinkedHashSet<>();

  /** Tasks that were launched before. They go ahead of the others, to any free slot. */
  final Deque<Task> returned = new ArrayDeque<>();

  /** Slow attempts, whose copies wait for a free slot on another node. */
  final Set<TaskAttempt> toCopy = new LinkedHashSet<>();

  /** When the set first left a slot idle for the sake of locality. */
  long waitingSince = NEVER;

  private final Map<Integer, Task> byPartition = new HashMap<>();
  private final Map<ExecutorId, Deque<Task>> byExecutor = new HashMap<>();
  private final Map<String, Deque<Task>> byHost = new HashMap<>();
  private final Map<String, Deque<Task>> byRack = new HashMap<>();
  private final Map<String, Integer> pendingByHost = new HashMap<>();
  private final Deque<Task> withoutPreference = new ArrayDeque<>();
  private final Deque<Task> withPreference = new ArrayDeque<>();
  private final Set<TaskAttempt> live = new LinkedHashSet<>();
  private int pendingCount;
  private int doneCount;

  TaskSetManager(
      StageAttempt attempt,
      byte[] code,
      List<Task> tasks,
      Pool pool,
      TaskSetExclusions exclusions) {
    this.attempt = attempt;
    this.code = code;
    this.pool = pool;
    this.exclusions = exclusions;
    for (Task task : tasks) {
      byPartition.put(task.prepared.partition(), task);
      (task.hosts.isEmpty() ? withoutPreference : withPreference).add(task);
      for (ExecutorId executor : task.prepared.preferredExecutors()) {
        byExecutor.computeIfAbsent(executor, id -> new ArrayDeque<>()).add(task);
      }
      for (String host : task.hosts) {
        byHost.computeIfAbsent(host, name -> new ArrayDeque<>()).add(task);
      }
      for (String rack : task.racks) {
        byRack.computeIfAbsent(rack, name -> new ArrayDeque<>()).add(task);
      }
      countPending(task, 1);
    }
  }

  int pendingCount() {
    return pendingCount;
  }

  int size() {
    return byPartition.size();
  }

  int liveCount() {
    return live.size();
  }

  boolean wantsSlots() {
    return pendingCount > 0 || !toCopy.isEmpty();
  }

  void addPendingByHostTo(Map<String, Integer> totals) {
    pendingByHost.forEach(
        (host, count) -> {
          if (count > 0) {
            totals.merge(host, count, Integer::sum);
          }
        });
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
      case RACK -> !byRack.isEmpty();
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
          case RACK -> byRack.get(executor.rack());
          case ANY -> withPreference;
        });
  }

  void launched(TaskAttempt launch) {
    if (launch.task.state == Task.State.PENDING) {
      countPending(launch.task, -1);
    }
    launch.task.launched(launch);
    live.add(launch);
    pool.taskLaunched();
  }

  void ended(TaskAttempt launch) {
    launch.task.ended(launch);
    live.remove(launch);
    toCopy.remove(launch);
    pool.taskEnded();
  }

  /** Returns whether the partition's task was idle, and so is pending now. */
  boolean runAgain(int partition) {
    Task task = byPartition.get(partition);
    if (task == null || task.state != Task.State.IDLE) {
      return false;
    }
    task.state = Task.State.PENDING;
    countPending(task, 1);
    returned.add(task);
    return true;
  }

  /** Marks a partition as done, and returns the attempts here that are still at work on it. */
  List<TaskAttempt> finish(int partition) {
    Task task = byPartition.get(partition);
    if (task == null || task.state == Task.State.DONE) {
      return List.of();
    }
    if (task.state == Task.State.PENDING) {
      countPending(task, -1);
      returned.remove(task);
    }
    task.state = Task.State.DONE;
    doneCount++;
    toCopy.remove(task.live);
    return task.liveAttempts();
  }

  private void countPending(Task task, int change) {
    pendingCount += change;
    for (String host : task.hosts) {
      pendingByHost.merge(host, change, Integer::sum);
    }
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
