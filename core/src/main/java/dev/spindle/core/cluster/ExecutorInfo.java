package dev.spindle.core.cluster;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An executor that is ready to run {@code slots} tasks at a time.
 *
 * @param rack as {@link SchedulerBackend#racksOf} names it, or null where racks are unknown
 * @param logLinks the web addresses of its logs, by a name such as {@code stderr}
 */
public record ExecutorInfo(
    ExecutorId id, NodeId node, int slots, @Nullable String rack, Map<String, String> logLinks) {
  public ExecutorInfo(ExecutorId id, NodeId node, int slots, @Nullable String rack) {
    this(id, node, slots, rack, Map.of());
  }

  public ExecutorInfo(ExecutorId id, NodeId node, int slots) {
    this(id, node, slots, null);
  }
}
