package dev.spindle.core.event.status;

import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Tally;
import org.jspecify.annotations.Nullable;

/** An executor, as the store keeps it. */
final class ExecutorEntry {
  final Event.ExecutorAdded added;
  final Tally ended = new Tally();
  int running;
  Event.@Nullable ExecutorRemoved removed;

  ExecutorEntry(Event.ExecutorAdded added) {
    this.added = added;
  }

  ExecutorStatus status(CacheContents cache) {
    ExecutorInfo info = added.executor();
    CachedRdd.Share cached = cache.heldBy(info.id().number());
    return new ExecutorStatus(
        info.id().number(),
        info.node().host(),
        info.node().port(),
        info.slots(),
        added.time(),
        removed == null ? 0 : removed.time(),
        removed == null ? null : removed.reason(),
        info.logLinks(),
        cached.blocks(),
        cached.memoryBytes(),
        cached.diskBytes(),
        TaskTotals.of(running, ended));
  }
}
