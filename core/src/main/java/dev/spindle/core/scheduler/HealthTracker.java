package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Settings;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Excludes executors and hosts from the whole application for a time, and sees that exclusion of
 * any kind leaves no job waiting for ever.
 */
final class HealthTracker {
  private static final Logger LOG = LogManager.getLogger(HealthTracker.class);

  private final EventLoop loop;
  private final ExecutorPool executors;
  private final Consumer<TaskSetManager> onUnschedulable;
  private final long timeoutNanos;
  private final long unschedulableNanos;
  private final int tasksPerExecutor;
  private final int executorsPerHost;
  private final boolean killsExcluded;
  private final Map<ExecutorState, Integer> recentFailures = new HashMap<>();
  private final Set<ExecutorState> excluded = new HashSet<>();
  private final Set<String> excludedHosts = new HashSet<>();

  HealthTracker(
      Settings settings,
      EventLoop loop,
      ExecutorPool executors,
      Consumer<TaskSetManager> onUnschedulable) {
    this.loop = loop;
    this.executors = executors;
    this.onUnschedulable = onUnschedulable;
    this.timeoutNanos = EventLoop.nanos(settings.get(ExclusionSettings.TIMEOUT));
    this.unschedulableNanos =
        EventLoop.nanos(settings.get(ExclusionSettings.UNSCHEDULABLE_TIMEOUT));
    this.tasksPerExecutor = settings.get(ExclusionSettings.APP_TASKS_PER_EXECUTOR);
    this.executorsPerHost = settings.get(ExclusionSettings.APP_EXECUTORS_PER_HOST);
    this.killsExcluded = settings.get(ExclusionSettings.KILL_EXCLUDED);
  }

  Set<String> excludedHosts() {
    return Set.copyOf(excludedHosts);
  }

  /** It is not killed: its replacement might land there too, and so on without end. */
  void executorAdded(ExecutorState executor) {
    executors.setExcluded(executor, excludedHosts.contains(executor.host()));
  }

  /** Only now is it known that the stage's failures were the executors' fault and not its own. */
  void stageSucceeded(TaskSetManager taskSet) {
    taskSet.exclusions.failedTasks.forEach((executor, tasks) -> blame(executor, tasks.size()));
  }

  /** Returns whether a pending task of the set may run nowhere, and acts on that. */
  boolean checkStuck(TaskSetManager taskSet) {
    TaskSetExclusions state = taskSet.exclusions;
    if (!state.isEnabled() || !isStuck(taskSet)) {
      state.stuckSince = TaskSetManager.NEVER;
      state.replacedExecutor = false;
      return false;
    }
    if (state.stuckSince == TaskSetManager.NEVER) {
      state.stuckSince = loop.now();
    }
    long deadline = state.stuckSince + unschedulableNanos;
    if (loop.now() >= deadline) {
      loop.post(() -> onUnschedulable.accept(taskSet));
    } else {
      loop.wakeBy(deadline);
      state.replacedExecutor = state.replacedExecutor || replaceAnIdleExecutor();
    }
    return true;
  }

  private boolean isStuck(TaskSetManager taskSet) {
    TaskSetExclusions state = taskSet.exclusions;
    List<ExecutorState> staying = executors.staying();
    if (taskSet.pendingCount() == 0) {
      return false;
    }
    if (staying.isEmpty()) {
      // Otherwise it just waits for the cluster, as any job may.
      return state.stuckSince != TaskSetManager.NEVER || !excludedHosts.isEmpty();
    }
    List<ExecutorState> allowed =
        staying.stream().filter(executor -> !executor.excluded && state.allows(executor)).toList();
    return allowed.isEmpty()
        || taskSet.returned.stream()
            .anyMatch(task -> allowed.stream().noneMatch(executor -> state.allows(task, executor)));
  }

  private boolean replaceAnIdleExecutor() {
    Optional<ExecutorState> idle =
        executors.staying().stream()
            .filter(ExecutorState::isIdle)
            .min(Comparator.comparingInt(executor -> executor.cachedBlocks.size()));
    idle.ifPresent(
        executor -> executors.retire(executor, "a task is excluded from every executor"));
    return idle.isPresent();
  }

  private void blame(ExecutorState executor, int tasks) {
    int recent = recentFailures.merge(executor, tasks, Integer::sum);
    loop.runAfter(
        timeoutNanos,
        () ->
            recentFailures.computeIfPresent(
                executor, (key, count) -> count == tasks ? null : count - tasks));
    if (recent < tasksPerExecutor || !exclude(excluded, executor)) {
      return;
    }
    String host = executor.host();
    if (excluded.stream().filter(other -> other.host().equals(host)).count() >= executorsPerHost) {
      exclude(excludedHosts, host);
    }
    applyExclusions();
    for (ExecutorState other : executors.staying()) {
      if (killsExcluded && other.excluded) {
        executors.retire(other, "it was excluded after tasks failed there");
      }
    }
  }

  private <T> boolean exclude(Set<T> places, T place) {
    if (!places.add(place)) {
      return false;
    }
    LOG.warn("Excluding {}: tasks failed there and succeeded elsewhere.", place);
    loop.runAfter(
        timeoutNanos,
        () -> {
          places.remove(place);
          applyExclusions();
        });
    return true;
  }

  private void applyExclusions() {
    for (ExecutorState executor : executors.staying()) {
      executors.setExcluded(
          executor, excluded.contains(executor) || excludedHosts.contains(executor.host()));
    }
  }
}
