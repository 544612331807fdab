package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.scheduler.TaskSetManager.Locality;
import dev.spindle.core.scheduler.pool.Pool;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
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

  private static final Comparator<TaskSetManager> FAIR =
      Comparator.<TaskSetManager, Pool>comparing(taskSet -> taskSet.pool, Pool.NEEDIEST_FIRST)
          .thenComparingInt(taskSet -> taskSet.pool.isFair() ? taskSet.liveCount() : 0)
          .thenComparing(FIFO);

  /** How much work to keep queued for each slot: a few slow round trips' worth. */
  private static final long QUEUED_NANOS = Duration.ofMillis(20).toNanos();

  /** Beside a task this long, a round trip is nothing. */
  private static final long LONG_TASK_NANOS = Duration.ofSeconds(1).toNanos();

  private static final int MOST_QUEUED_PER_SLOT = 64;
  private static final int MOST_QUEUED_ON_A_GUESS = 2;
  private static final int PLENTY_PER_SLOT = 4;

  private final boolean fair;
  private final LocalityWaits localityWaits;
  private final ExecutorPool executors;
  private final TreeSet<TaskSetManager> waiting = new TreeSet<>(FIFO);
  private final Set<ExecutorState> withRoom = new LinkedHashSet<>();
  private final Set<ExecutorState> withQueue = new LinkedHashSet<>();
  private int openRecalls;
  private long recentRunNanos = LONG_TASK_NANOS;

  TaskPlacer(boolean fair, LocalityWaits localityWaits, ExecutorPool executors) {
    this.fair = fair;
    this.localityWaits = localityWaits;
    this.executors = executors;
  }

  void add(TaskSetManager taskSet) {
    waiting.add(taskSet);
  }

  void remove(TaskSetManager taskSet) {
    waiting.remove(taskSet);
  }

  void time(TaskSetManager taskSet, long runNanos) {
    taskSet.runTimes.add(runNanos);
    recentRunNanos = taskSet.runTimes.mean();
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

  /** Takes back all that waits on an executor that should start nothing more. */
  void recallAll(ExecutorState executor) {
    executor.queued.stream().filter(TaskPlacer::canRecall).forEach(this::recall);
  }

  /** Sets that are {@code held} launch nothing, and stand in nobody's way. */
  void place(Launcher launcher, Predicate<TaskSetManager> held) {
    if (fair && waiting.size() > 1) {
      // Nothing is queued: shares can shift only if slots come free.
      shareFreeSlots(launcher, held);
    } else {
      placeInOrder(launcher, held);
    }
    withRoom.clear();
    recallForIdleSlots();
  }

  private void shareFreeSlots(Launcher launcher, Predicate<TaskSetManager> held) {
    if (executors.freeSlots() == 0) {
      return;
    }
    List<TaskSetManager> candidates = new ArrayList<>(waiting);
    candidates.removeIf(held);
    while (executors.freeSlots() > 0 && !candidates.isEmpty()) {
      TaskSetManager neediest = Collections.min(candidates, FAIR);
      if (fillFreeSlots(neediest, 1, launcher) == 0) {
        candidates.remove(neediest);
      }
    }
    waiting.removeIf(taskSet -> !taskSet.wantsSlots());
  }

  private void placeInOrder(Launcher launcher, Predicate<TaskSetManager> held) {
    Iterator<TaskSetManager> inOrder = waiting.iterator();
    while (executors.freeSlots() > 0 && inOrder.hasNext()) {
      TaskSetManager taskSet = inOrder.next();
      if (!held.test(taskSet)) {
        fillFreeSlots(taskSet, Integer.MAX_VALUE, launcher);
      }
      if (!taskSet.wantsSlots()) {
        inOrder.remove();
      }
    }
    inOrder = waiting.iterator();
    while (inOrder.hasNext()) {
      TaskSetManager taskSet = inOrder.next();
      if (!held.test(taskSet)) {
        if (!queueAhead(taskSet, launcher)) {
          return; // A later job's task must not get in line ahead of an earlier job's.
        }
        inOrder.remove();
      }
    }
  }

  /** Launches up to {@code most} tasks, and returns how many. So do the three that follow. */
  private int fillFreeSlots(TaskSetManager taskSet, int most, Launcher launcher) {
    int launched = placeReturned(taskSet, most, launcher);
    for (Locality locality : LOCALITIES) {
      launched += placeUntried(taskSet, locality, most - launched, launcher);
    }
    return launched + placeCopies(taskSet, most - launched, launcher);
  }

  private int placeReturned(TaskSetManager taskSet, int most, Launcher launcher) {
    int launched = 0;
    Iterator<Task> returned = taskSet.returned.iterator();
    while (launched < most && executors.freeSlots() > 0 && returned.hasNext()) {
      Task task = returned.next();
      ExecutorState executor = executorForRetry(taskSet, task);
      if (executor != null) {
        returned.remove();
        launcher.launch(taskSet, task, executor);
        launched++;
      }
    }
    return launched;
  }

  private int placeUntried(TaskSetManager taskSet, Locality locality, int most, Launcher launcher) {
    int launched = 0;
    int refusals = 0;
    while (launched < most
        && refusals < executors.freeExecutors()
        && taskSet.pendingCount() > 0
        && taskSet.offers(locality)) {
      ExecutorState executor = executors.nextFree();
      Task task = taskSet.exclusions.allows(executor) ? taskSet.peek(executor, locality) : null;
      if (task == null || localityWaits.holdsBack(taskSet, task, executor)) {
        refusals++;
      } else {
        refusals = 0;
        launcher.launch(taskSet, task, executor);
        launched++;
      }
    }
    return launched;
  }

  private int placeCopies(TaskSetManager taskSet, int most, Launcher launcher) {
    int launched = 0;
    Iterator<TaskAttempt> slow = taskSet.toCopy.iterator();
    while (launched < most && executors.freeSlots() > 0 && slow.hasNext()) {
      TaskAttempt original = slow.next();
      ExecutorState executor =
          executors.nextFree(
              free ->
                  !free.node().equals(original.executor.node())
                      && taskSet.exclusions.allows(original.task, free));
      if (executor != null) {
        slow.remove();
        launcher.launch(taskSet, original.task, executor);
        launched++;
      }
    }
    return launched;
  }

  private @Nullable ExecutorState executorForRetry(TaskSetManager taskSet, Task task) {
    TaskSetExclusions exclusions = taskSet.exclusions;
    ExecutorState suspect = task.suspect;
    ExecutorState other =
        executors.nextFree(free -> !free.equals(suspect) && exclusions.allows(task, free));
    if (other != null || suspect == null || suspect.freeSlots() == 0) {
      return other;
    }
    if (exclusions.isEnabled()) {
      return exclusions.allows(task, suspect) ? suspect : null;
    }
    // One broken executor must not be able to fail a job.
    boolean othersExist = executors.slots() > suspect.info.slots();
    return task.mustMove && othersExist ? null : suspect;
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
      if (executor.takesTasks()
          && taskSet.exclusions.allows(executor)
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
    return !taskSet.wantsSlots();
  }

  private int queueLengthPerSlot(TaskSetManager taskSet) {
    boolean measured = taskSet.runTimes.count() > 0;
    long runNanos = Math.max(1, measured ? taskSet.runTimes.mean() : recentRunNanos);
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
      case HOST -> executors.slotsOf(task.prepared.preferredExecutors()) > 0;
      case RACK -> executors.slotsOn(task.hosts) > 0;
      case ANY -> executors.slotsOn(task.hosts) > 0 || executors.slotsIn(task.racks) > 0;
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
      if (canRecall(task)) {
        ExecutorState idle = executors.nextFree();
        if (!task.taskSet.exclusions.allows(idle)
            || localityWaits.holdsBack(task.taskSet, task.task, idle)) {
          return false;
        }
        recall(task);
        return true;
      }
    }
    return false;
  }

  private static boolean canRecall(TaskAttempt task) {
    return !task.recalled && !task.killed;
  }

  private void recall(TaskAttempt task) {
    task.recalled = true;
    openRecalls++;
    executors.send(task.executor, new ExecutorCommand.RecallTask(task.id()));
  }
}
