package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.settings.Settings;
import java.time.Duration;
import java.util.List;

/**
 * Delay scheduling: whether to leave a slot idle because a better one may come free. That can pay
 * only if the better places will reach the task in their next wave, and never for longer than a
 * task takes. A stage attempt sits through each level's wait once.
 */
final class LocalityWaits {
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final long processNanos;
  private final long hostNanos;
  private final long rackNanos;

  LocalityWaits(Settings settings, EventLoop loop, ExecutorPool executors) {
    Duration usual = settings.get(SchedulerSettings.LOCALITY_WAIT);
    this.loop = loop;
    this.executors = executors;
    this.processNanos = EventLoop.nanos(settings.get(SchedulerSettings.PROCESS_WAIT));
    this.hostNanos = EventLoop.nanos(settings.find(SchedulerSettings.NODE_WAIT).orElse(usual));
    this.rackNanos = EventLoop.nanos(settings.find(SchedulerSettings.RACK_WAIT).orElse(usual));
  }

  boolean holdsBack(TaskSetManager taskSet, Task task, ExecutorState idle) {
    long wait = task.hosts.isEmpty() ? 0 : totalWait(taskSet, task, idle);
    if (wait == 0) {
      return false;
    }
    long now = loop.now();
    if (taskSet.waitingSince == TaskSetManager.NEVER) {
      taskSet.waitingSince = now;
    }
    long deadline = taskSet.waitingSince + wait;
    if (now >= deadline) {
      return false;
    }
    loop.wakeBy(deadline);
    return true;
  }

  private long totalWait(TaskSetManager taskSet, Task task, ExecutorState idle) {
    List<ExecutorId> holders = task.prepared.preferredExecutors();
    long wait = 0;
    if (!holders.contains(idle.id())) {
      wait += waitFor(executors.slotsOf(holders), processNanos, taskSet);
    }
    if (!task.hosts.contains(idle.host())) {
      wait += waitFor(executors.slotsOn(task.hosts), hostNanos, taskSet);
      if (!task.racks.contains(idle.rack())) {
        wait += waitFor(executors.slotsIn(task.racks), rackNanos, taskSet);
      }
    }
    return wait;
  }

  private static long waitFor(int betterSlots, long limit, TaskSetManager taskSet) {
    if (Math.max(1, taskSet.pendingCount()) > betterSlots) {
      return 0;
    }
    long mean = taskSet.runTimes.mean();
    return mean == RunTimes.UNKNOWN ? limit : Math.min(limit, mean);
  }
}
