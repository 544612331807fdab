package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Nodes whose shuffle files are thought to be intact, though nothing serves them at the moment.
 * Their outputs stay registered, and the tasks that need them are held back, for a bounded time.
 */
final class UnservedNodes {
  /** A reader may notice an executor's death this much sooner than the driver does. */
  static final Duration NEWS_DELAY = Duration.ofSeconds(2);

  /** Why a node is listed. */
  private enum Cause {
    UNREACHABLE,
    DISCONNECTED,
    LOST
  }

  /** Its number tells it from a later gap of the same node. */
  private record Gap(long number, Cause cause) {}

  private final EventLoop loop;
  private final ExecutorPool executors;
  private final MapOutputTracker tracker;
  private final TaskScheduler tasks;
  private final long replacementWaitNanos;
  private final Map<NodeId, Gap> gaps = new LinkedHashMap<>();

  // Tasks with lower ids may have lived through a gap, or the death of one of the node's servers.
  private final Map<NodeId, Long> firstUndisturbedTask = new HashMap<>();
  private long gapCount;

  UnservedNodes(
      Settings settings,
      EventLoop loop,
      ExecutorPool executors,
      MapOutputTracker tracker,
      TaskScheduler tasks) {
    this.loop = loop;
    this.executors = executors;
    this.tracker = tracker;
    this.tasks = tasks;
    this.replacementWaitNanos = EventLoop.nanos(settings.get(SchedulerSettings.REPLACEMENT_WAIT));
  }

  /** Where a new executor would save maps from running again. */
  Set<NodeId> wantingExecutors() {
    if (gaps.isEmpty()) {
      return Set.of();
    }
    return gaps.keySet().stream()
        .filter(node -> !executors.serves(node) && tracker.hasOutputsOn(node))
        .collect(Collectors.toUnmodifiableSet());
  }

  boolean holdsBack(TaskSetManager taskSet) {
    for (NodeId node : gaps.keySet()) {
      for (int shuffleId : taskSet.attempt.stage.shufflesInUse) {
        if (tracker.hasOutputsOn(node, shuffleId)) {
          return true;
        }
      }
    }
    return false;
  }

  void executorAdded(NodeId node) {
    if (gaps.remove(node) != null) {
      firstUndisturbedTask.put(node, tasks.nextTaskId());
    }
  }

  /** Needs no time limit, as the news of the loss must follow. */
  void executorDisconnected(NodeId node) {
    firstUndisturbedTask.put(node, tasks.nextTaskId());
    if (executors.serves(node)) {
      gaps.remove(node);
    } else {
      gaps.put(node, new Gap(gapCount++, Cause.DISCONNECTED));
    }
  }

  void executorLost(NodeId node, boolean filesLost) {
    if (filesLost || !tracker.hasOutputsOn(node)) {
      giveUp(node);
    } else if (!executors.serves(node)) {
      open(node, Cause.LOST, replacementWaitNanos, () -> {});
    }
  }

  /** For when the application has all its executors, so that none will come to these nodes. */
  void stopAwaitingReplacements() {
    if (!gaps.isEmpty()) {
      gaps.entrySet().stream()
          .filter(gap -> gap.getValue().cause() == Cause.LOST)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(this::giveUp);
    }
  }

  /**
   * Returns whether a failed fetch may come from a gap in service, so that the task should just run
   * again. If no gap comes to light, {@code unexplained} runs a little later.
   */
  boolean excuses(TaskAttempt task, TaskOutcome.FetchFailed failure, Runnable unexplained) {
    NodeId node = failure.nodeUnreachable() ? tracker.nodeOf(failure).orElse(null) : null;
    if (node == null) {
      return false;
    }
    task.stageAttempt().stage.shufflesInUse.add(failure.shuffleId());
    if (!gaps.containsKey(node) && task.id() >= firstUndisturbedTask.getOrDefault(node, 0L)) {
      open(node, Cause.UNREACHABLE, NEWS_DELAY.toNanos(), unexplained);
    }
    return true;
  }

  private void open(NodeId node, Cause cause, long limitNanos, Runnable onExpiry) {
    Gap gap = new Gap(gapCount++, cause);
    gaps.put(node, gap);
    loop.runAfter(
        limitNanos,
        () -> {
          if (gap.equals(gaps.get(node))) {
            giveUp(node);
            onExpiry.run();
          }
        });
  }

  /** Tasks that were held back now fail to fetch, which has the maps run again. */
  private void giveUp(NodeId node) {
    gaps.remove(node);
    tracker.removeOn(node);
  }
}
