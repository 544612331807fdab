package dev.spindle.core.storage;

import java.io.Serializable;

/** Where and in what form an RDD's partitions are cached. */
public record StorageLevel(boolean useDisk, boolean useMemory, boolean deserialized)
    implements Serializable {
  public static final StorageLevel NONE = new StorageLevel(false, false, false);
  public static final StorageLevel MEMORY = new StorageLevel(false, true, true);
  public static final StorageLevel MEMORY_AND_DISK = new StorageLevel(true, true, true);

  public boolean caches() {
    return useDisk || useMemory;
  }

  public boolean keepsObjects() {
    return useMemory && deserialized;
  }
}
