package dev.spindle.core.cluster;

import org.jspecify.annotations.Nullable;

/**
 * An executor that is ready to run {@code slots} tasks at a time.
 *
 * @param rack as {@link SchedulerBackend#racksOf} names it, or null where racks are unknown
 */
public record ExecutorInfo(ExecutorId id, NodeId node, int slots, @Nullable String rack) {
  public ExecutorInfo(ExecutorId id, NodeId node, int slots) {
    this(id, node, slots, null);
  }
}
