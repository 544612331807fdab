package dev.spindle.core.scheduler;

import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.scheduler.allocation.AllocationSettings;
import dev.spindle.core.settings.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Releases executors that have had no task for long enough, unless what they hold is of use. */
final class IdleExecutors {
  private final EventLoop loop;
  private final ExecutorPool executors;
  private final MapOutputTracker tracker;
  private final long idleNanos;
  private final long cachedNanos;
  private final long shuffleNanos;

  IdleExecutors(
      Settings settings, EventLoop loop, ExecutorPool executors, MapOutputTracker tracker) {
    this.loop = loop;
    this.executors = executors;
    this.tracker = tracker;
    this.idleNanos = EventLoop.nanos(settings.get(AllocationSettings.IDLE_TIMEOUT));
    this.cachedNanos =
        settings
            .find(AllocationSettings.CACHED_IDLE_TIMEOUT)
            .map(EventLoop::nanos)
            .orElse(EventLoop.FOREVER);
    this.shuffleNanos =
        settings
            .find(AllocationSettings.SHUFFLE_IDLE_TIMEOUT)
            .map(EventLoop::nanos)
            .orElse(EventLoop.FOREVER);
  }

  void releaseDownTo(int wanted, boolean anyStageRuns) {
    List<ExecutorState> staying = executors.staying();
    int surplus = staying.size() - wanted;
    if (surplus <= 0) {
      return;
    }
    Map<NodeId, Integer> servers = new HashMap<>();
    staying.stream()
        .filter(executor -> !executor.draining)
        .forEach(executor -> servers.merge(executor.node(), 1, Integer::sum));
    long now = loop.now();
    for (ExecutorState executor : staying) {
      if (surplus == 0 || !executor.isIdle()) {
        continue;
      }
      int self = executor.draining ? 0 : 1;
      boolean last = servers.getOrDefault(executor.node(), 0) == self;
      long limit = idleLimit(executor, last, anyStageRuns);
      if (now - executor.idleSince >= limit) {
        executors.retire(executor, "it was idle");
        if (last) {
          tracker.removeOn(executor.node()); // Or a replacement would be sought for their sake.
        }
        servers.merge(executor.node(), -self, Integer::sum);
        surplus--;
      } else if (limit < EventLoop.FOREVER) {
        loop.wakeBy(executor.idleSince + limit);
      }
    }
  }

  private long idleLimit(ExecutorState executor, boolean lastOfNode, boolean anyStageRuns) {
    long limit = executor.cachedBlocks.isEmpty() ? idleNanos : Math.max(idleNanos, cachedNanos);
    if (lastOfNode && tracker.hasOutputsOn(executor.node())) {
      return anyStageRuns ? EventLoop.FOREVER : Math.max(limit, shuffleNanos);
    }
    return limit;
  }
}
