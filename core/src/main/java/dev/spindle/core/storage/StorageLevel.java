package dev.spindle.core.storage;

import java.io.Serializable;

/**
 * Where and in what form an RDD's partitions are cached.
 *
 * @param useOffHeap whether its memory is the off-heap pool, which holds only bytes
 * @param replication how many executors hold each partition
 */
public record StorageLevel(
    boolean useDisk, boolean useMemory, boolean useOffHeap, boolean deserialized, int replication)
    implements Serializable {
  public static final StorageLevel NONE = new StorageLevel(false, false, false, false, 1);
  public static final StorageLevel DISK = new StorageLevel(true, false, false, false, 1);
  public static final StorageLevel MEMORY = new StorageLevel(false, true, false, true, 1);
  public static final StorageLevel MEMORY_AND_DISK = new StorageLevel(true, true, false, true, 1);

  private static final int DISK_BIT = 1;
  private static final int MEMORY_BIT = 2;
  private static final int OFF_HEAP_BIT = 4;

  /** The level of a replica, which is kept as the bytes that arrive. */
  static StorageLevel ofReplica(long tag) {
    return new StorageLevel(
        (tag & DISK_BIT) != 0, (tag & MEMORY_BIT) != 0, (tag & OFF_HEAP_BIT) != 0, false, 1);
  }

  public boolean caches() {
    return useDisk || useMemory;
  }

  public StorageLevel withDisk() {
    return new StorageLevel(true, useMemory, useOffHeap, deserialized, replication);
  }

  boolean keepsObjects() {
    return useMemory && deserialized && !useOffHeap;
  }

  int replicaTag() {
    return (useDisk ? DISK_BIT : 0)
        | (useMemory ? MEMORY_BIT : 0)
        | (useOffHeap ? OFF_HEAP_BIT : 0);
  }
}
