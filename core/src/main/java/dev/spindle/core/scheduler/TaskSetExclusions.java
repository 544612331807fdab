package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The executors and hosts that one stage attempt, or one of its tasks, has come to avoid. */
final class TaskSetExclusions {
  /** How many failures it takes. */
  record Limits(
      boolean enabled,
      int triesPerExecutor,
      int triesPerHost,
      int tasksPerExecutor,
      int executorsPerHost) {
    Limits(Settings settings) {
      this(
          settings.get(ExclusionSettings.ENABLED),
          settings.get(ExclusionSettings.TASK_TRIES_PER_EXECUTOR),
          settings.get(ExclusionSettings.TASK_TRIES_PER_HOST),
          settings.get(ExclusionSettings.STAGE_TASKS_PER_EXECUTOR),
          settings.get(ExclusionSettings.STAGE_EXECUTORS_PER_HOST));
    }
  }

  final Map<ExecutorState, Set<Task>> failedTasks = new LinkedHashMap<>();
  String lastFailure = "";

  /** Since when some pending task has had nowhere to run. */
  long stuckSince = TaskSetManager.NEVER;

  /** Whether an executor has been replaced for its sake since then. */
  boolean replacedExecutor;

  private final Limits limits;
  private final Map<Task, List<ExecutorState>> failedOn = new HashMap<>();
  private final Set<ExecutorState> excluded = new HashSet<>();
  private final Map<String, Integer> excludedByHost = new HashMap<>();

  TaskSetExclusions(Limits limits) {
    this.limits = limits;
  }

  boolean isEnabled() {
    return limits.enabled();
  }

  void taskFailed(Task task, ExecutorState executor, String description) {
    if (!limits.enabled()) {
      return;
    }
    lastFailure = description;
    failedOn.computeIfAbsent(task, key -> new ArrayList<>()).add(executor);
    Set<Task> failed = failedTasks.computeIfAbsent(executor, key -> new HashSet<>());
    failed.add(task);
    if (failed.size() >= limits.tasksPerExecutor() && excluded.add(executor)) {
      excludedByHost.merge(executor.host(), 1, Integer::sum);
    }
  }

  /** For a task that has not failed. */
  boolean allows(ExecutorState executor) {
    return excluded.isEmpty()
        || (!excluded.contains(executor)
            && excludedByHost.getOrDefault(executor.host(), 0) < limits.executorsPerHost());
  }

  boolean allows(Task task, ExecutorState executor) {
    int triesHere = 0;
    int triesOnHost = 0;
    for (ExecutorState place : failedOn.getOrDefault(task, List.of())) {
      triesHere += place.equals(executor) ? 1 : 0;
      triesOnHost += place.host().equals(executor.host()) ? 1 : 0;
    }
    return triesHere < limits.triesPerExecutor()
        && triesOnHost < limits.triesPerHost()
        && allows(executor);
  }
}
