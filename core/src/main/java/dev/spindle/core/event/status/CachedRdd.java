package dev.spindle.core.event.status;

import dev.spindle.core.event.Event;
import java.util.Map;

/**
 * An RDD that has partitions in the cache. Sizes include replicas.
 *
 * @param executors by the executor's number
 */
public record CachedRdd(
    Event.RddInfo rdd,
    int cachedPartitions,
    long memoryBytes,
    long diskBytes,
    Map<Integer, Share> executors) {
  /** What one executor holds. */
  public record Share(int blocks, long memoryBytes, long diskBytes) {
    static final Share NONE = new Share(0, 0, 0);

    Share plus(Share other) {
      return new Share(
          blocks + other.blocks, memoryBytes + other.memoryBytes, diskBytes + other.diskBytes);
    }
  }
}
