package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.scheduler.TaskSetManager.Locality;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the executor for each task. It fills free slots, then queues tasks on busy executors so
 * that they need not wait a round trip for the next, and recalls those when a slot elsewhere would
 * stand idle.
 */
final class TaskPlacer {
  /** Sends a task to an executor. */
  interface Launcher {
    void launch(TaskSetManager taskSet, Task task, ExecutorState executor);
  }

  private static final List<Locality> LOCALITIES = List.of(Locality.values());
  private static final Comparator<TaskSetManager> FIFO =
      Comparator.<TaskSetManager>comparingInt(taskSet -> taskSet.attempt.jobId)
          .thenComparingInt(taskSet -> taskSet.attempt.stage.id);

  /** How much work to keep queued for each slot: a few slow round trips' worth. */
  private static final long QUEUED_NANOS = Duration.ofMillis(20).toNanos();

  /** Beside a task this long, a round trip is nothing. */
  private static final long LONG_TASK_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int MOST_QUEUED_PER_SLOT = 64;
  private static final int MOST_QUEUED_ON_A_GUESS = 2;
  private static final int PLENTY_PER_SLOT = 4;

  private final long localityWaitNanos;
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final TreeSet<TaskSetManager> waiting = new TreeSet<>(FIFO);
  private final Set<ExecutorState> withRoom = new LinkedHashSet<>();
  private final Set<ExecutorState> withQueue = new LinkedHashSet<>();
  private int openRecalls;
  private long recentRunNanos = LONG_TASK_NANOS;

  TaskPlacer(Duration localityWait, EventLoop loop, ExecutorPool executors) {
    this.localityWaitNanos =
        Math.min(TimeUnit.NANOSECONDS.convert(localityWait), Long.MAX_VALUE / 2);
    this.loop = loop;
    this.executors = executors;
  }

  void add(TaskSetManager taskSet) {
    waiting.add(taskSet);
  }

  void remove(TaskSetManager taskSet) {
    waiting.remove(taskSet);
  }

  void time(TaskSetManager taskSet, long runNanos) {
    taskSet.time(runNanos);
    recentRunNanos = taskSet.meanRunNanos();
  }

  /** The executor may be able to queue more. */
  void noteRoom(ExecutorState executor) {
    withRoom.add(executor);
  }

  void leftQueue(TaskAttempt task) {
    if (task.recalled) {
      openRecalls--;
    }
    if (task.executor.queued.isEmpty()) {
      withQueue.remove(task.executor);
    }
  }

  void place(Launcher launcher) {
    Iterator<TaskSetManager> inOrder = waiting.iterator();
    while (executors.freeSlots() > 0 && inOrder.hasNext()) {
      TaskSetManager taskSet = inOrder.next();
      placeReturned(taskSet, launcher);
      LOCALITIES.forEach(locality -> fillFreeSlots(taskSet, locality, launcher));
      if (taskSet.pendingCount() == 0) {
        inOrder.remove();
      }
    }
    // A later job's task must not get in line ahead of an earlier job's.
    while (!waiting.isEmpty() && queueAhead(waiting.first(), launcher)) {
      waiting.pollFirst();
    }
    withRoom.clear();
    recallForIdleSlots();
  }

  private void placeReturned(TaskSetManager taskSet, Launcher launcher) {
    Iterator<Task> returned = taskSet.returned.iterator();
    while (executors.freeSlots() > 0 && returned.hasNext()) {
      Task task = returned.next();
      ExecutorState executor = executors.nextFree();
      if (executor.equals(task.suspect)) {
        executor = executors.nextFree();
      }
      // One broken executor must not be able to fail a job.
      boolean othersExist = executors.slots() > executor.info.slots();
      if (!(executor.equals(task.suspect) && task.mustMove && othersExist)) {
        returned.remove();
        launcher.launch(taskSet, task, executor);
      }
    }
  }

  private void fillFreeSlots(TaskSetManager taskSet, Locality locality, Launcher launcher) {
    int refusals = 0;
    while (refusals < executors.freeExecutors()
        && taskSet.pendingCount() > 0
        && taskSet.offers(locality)) {
      ExecutorState executor = executors.nextFree();
      Task task = taskSet.peek(executor, locality);
      if (task == null || waitsForLocality(taskSet, task, executor)) {
        refusals++;
      } else {
        refusals = 0;
        launcher.launch(taskSet, task, executor);
      }
    }
  }

  /**
   * Leaving a slot idle can pay only if the task's own hosts will reach it in their next wave, and
   * never for longer than a task takes.
   */
  private boolean waitsForLocality(TaskSetManager taskSet, Task task, ExecutorState idle) {
    if (task.hosts.contains(idle.host())
        || Math.max(1, taskSet.pendingCount()) > executors.slotsOn(task.hosts)) {
      return false;
    }
    if (taskSet.localityDeadline == TaskSetManager.UNKNOWN) {
      long mean = taskSet.meanRunNanos();
      long wait =
          mean == TaskSetManager.UNKNOWN ? localityWaitNanos : Math.min(localityWaitNanos, mean);
      taskSet.localityDeadline = loop.now() + wait;
      loop.runAfter(wait, () -> {}); // Every turn ends by placing tasks.
    }
    return loop.now() < taskSet.localityDeadline;
  }

  /** Returns whether the set has nothing left to place. */
  private boolean queueAhead(TaskSetManager taskSet, Launcher launcher) {
    // Returned tasks need a free slot, which a queue that is kept full would never leave.
    int perSlot = taskSet.returned.isEmpty() ? queueLengthPerSlot(taskSet) : 0;
    Deque<ExecutorState> takers = new ArrayDeque<>(withRoom);
    while (!takers.isEmpty() && taskSet.pendingCount() > 0) {
      ExecutorState executor = takers.remove();
      long slots = executor.info.slots();
      long queued = executor.queued.size();
      boolean withinShare = queued * executors.slots() < slots * taskSet.pendingCount();
      if (executor.connected
          && executor.freeSlots() == 0
          && queued < perSlot * slots
          && withinShare) {
        Task task = bestSuited(taskSet, executor);
        if (task != null) {
          launcher.launch(taskSet, task, executor);
          withQueue.add(executor);
          takers.add(executor);
        }
      }
    }
    return taskSet.pendingCount() == 0;
  }

  private int queueLengthPerSlot(TaskSetManager taskSet) {
    boolean measured = taskSet.meanRunNanos() != TaskSetManager.UNKNOWN;
    long runNanos = Math.max(1, measured ? taskSet.meanRunNanos() : recentRunNanos);
    if (runNanos <= QUEUED_NANOS) {
      return (int)
          Math.min(
              QUEUED_NANOS / runNanos, measured ? MOST_QUEUED_PER_SLOT : MOST_QUEUED_ON_A_GUESS);
    }
    boolean plentiful = taskSet.pendingCount() >= PLENTY_PER_SLOT * executors.slots();
    return plentiful && runNanos < LONG_TASK_NANOS ? 1 : 0;
  }

  /** A task for which no other executor would be better. */
  private @Nullable Task bestSuited(TaskSetManager taskSet, ExecutorState executor) {
    for (Locality locality : LOCALITIES) {
      Task task = taskSet.peek(executor, locality);
      if (task != null && !hasBetterPlace(task, locality)) {
        return task;
      }
    }
    return null;
  }

  private boolean hasBetterPlace(Task task, Locality offered) {
    return switch (offered) {
      case EXECUTOR, NO_PREFERENCE -> false;
      case HOST -> task.prepared.preferredExecutors().stream().anyMatch(executors::isConnected);
      case ANY -> executors.slotsOn(task.hosts) > 0;
    };
  }

  private void recallForIdleSlots() {
    boolean recalledAny = true;
    while (recalledAny) {
      recalledAny = false;
      Iterator<ExecutorState> busy = withQueue.iterator();
      while (openRecalls < executors.freeSlots() && busy.hasNext()) {
        recalledAny |= recallLast(busy.next());
      }
    }
  }

  private boolean recallLast(ExecutorState executor) {
    Iterator<TaskAttempt> lastFirst = executor.queued.descendingIterator();
    while (executor.connected && lastFirst.hasNext()) {
      TaskAttempt task = lastFirst.next();
      if (!task.recalled && !task.killed) {
        if (waitsForLocality(task.taskSet, task.task, executors.nextFree())) {
          return false;
        }
        task.recalled = true;
        openRecalls++;
        executors.send(executor, new ExecutorCommand.RecallTask(task.id()));
        return true;
      }
    }
    return false;
  }
}
