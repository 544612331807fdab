package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Settings;

/** Finds tasks that are far slower than the rest of their stage, and has each copied once. */
final class Speculator {
  private final EventLoop loop;
  private final TaskScheduler tasks;
  private final boolean enabled;
  private final long intervalNanos;
  private final double quantile;
  private final double multiplier;
  private final long minRunNanos;
  private long nextCheck;

  Speculator(Settings settings, EventLoop loop, TaskScheduler tasks) {
    this.loop = loop;
    this.tasks = tasks;
    this.enabled = settings.get(SpeculationSettings.ENABLED);
    this.intervalNanos =
        Math.max(1_000_000, EventLoop.nanos(settings.get(SpeculationSettings.INTERVAL)));
    this.quantile = settings.get(SpeculationSettings.QUANTILE);
    this.multiplier = settings.get(SpeculationSettings.MULTIPLIER);
    this.minRunNanos = EventLoop.nanos(settings.get(SpeculationSettings.MIN_RUN_TIME));
  }

  /** To be called in every turn. */
  void check() {
    if (!enabled || tasks.openSets().stream().noneMatch(this::isNearlyDone)) {
      return;
    }
    long now = loop.now();
    if (now >= nextCheck) {
      nextCheck = now + intervalNanos;
      tasks.openSets().stream()
          .filter(this::isNearlyDone)
          .forEach(taskSet -> copySlowTasks(taskSet, now));
    }
    loop.wakeBy(nextCheck);
  }

  private boolean isNearlyDone(TaskSetManager taskSet) {
    return taskSet.hasLiveTasks()
        && taskSet.runTimes.count() >= Math.max(1, (int) (quantile * taskSet.size()));
  }

  private void copySlowTasks(TaskSetManager taskSet, long now) {
    double limit = Math.max((double) minRunNanos, multiplier * taskSet.runTimes.median());
    for (TaskAttempt task : taskSet.liveTasks()) {
      boolean alone = task.task.twin == null;
      if (task.started && !task.killed && !task.copied && alone && now - task.startNanos > limit) {
        tasks.copy(task);
      }
    }
  }
}
