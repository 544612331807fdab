package org.apache.spark.storage;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where, in what form and in how many copies an RDD is cached. */
public class StorageLevel implements Serializable {
  private static final int DISK = 8;
  private static final int MEMORY = 4;
  private static final int OUTSIDE_HEAP = 2;
  private static final int OBJECTS = 1;
  private static final StorageLevel NONE = new StorageLevel(0, 1);
  private static final StorageLevel DISK_ONLY = new StorageLevel(DISK, 1);
  private static final StorageLevel DISK_ONLY_2 = new StorageLevel(DISK, 2);
  private static final StorageLevel DISK_ONLY_3 = new StorageLevel(DISK, 3);
  private static final StorageLevel MEMORY_ONLY = new StorageLevel(MEMORY | OBJECTS, 1);
  private static final StorageLevel MEMORY_ONLY_2 = new StorageLevel(MEMORY | OBJECTS, 2);
  private static final StorageLevel MEMORY_ONLY_SER = new StorageLevel(MEMORY, 1);
  private static final StorageLevel MEMORY_ONLY_SER_2 = new StorageLevel(MEMORY, 2);
  private static final StorageLevel MEMORY_AND_DISK = new StorageLevel(DISK | MEMORY | OBJECTS, 1);
  private static final StorageLevel MEMORY_AND_DISK_2 =
      new StorageLevel(DISK | MEMORY | OBJECTS, 2);
  private static final StorageLevel MEMORY_AND_DISK_SER = new StorageLevel(DISK | MEMORY, 1);
  private static final StorageLevel MEMORY_AND_DISK_SER_2 = new StorageLevel(DISK | MEMORY, 2);
  private static final StorageLevel OFF_HEAP = new StorageLevel(DISK | MEMORY | OUTSIDE_HEAP, 1);

  private final int flags;
  private final int replication;

  private StorageLevel(int flags, int replication) {
    this.flags = flags;
    this.replication = replication;
  }

  public StorageLevel(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    this(
        (useDisk ? DISK : 0)
            | (useMemory ? MEMORY : 0)
            | (useOffHeap ? OUTSIDE_HEAP : 0)
            | (deserialized ? OBJECTS : 0),
        replication);
  }

  public static StorageLevel NONE() {
    return NONE;
  }

  public static StorageLevel DISK_ONLY() {
    return DISK_ONLY;
  }

  public static StorageLevel DISK_ONLY_2() {
    return DISK_ONLY_2;
  }

  public static StorageLevel DISK_ONLY_3() {
    return DISK_ONLY_3;
  }

  public static StorageLevel MEMORY_ONLY() {
    return MEMORY_ONLY;
  }

  public static StorageLevel MEMORY_ONLY_2() {
    return MEMORY_ONLY_2;
  }

  public static StorageLevel MEMORY_ONLY_SER() {
    return MEMORY_ONLY_SER;
  }

  public static StorageLevel MEMORY_ONLY_SER_2() {
    return MEMORY_ONLY_SER_2;
  }

  public static StorageLevel MEMORY_AND_DISK() {
    return MEMORY_AND_DISK;
  }

  public static StorageLevel MEMORY_AND_DISK_2() {
    return MEMORY_AND_DISK_2;
  }

  public static StorageLevel MEMORY_AND_DISK_SER() {
    return MEMORY_AND_DISK_SER;
  }

  public static StorageLevel MEMORY_AND_DISK_SER_2() {
    return MEMORY_AND_DISK_SER_2;
  }

  public static StorageLevel OFF_HEAP() {
    return OFF_HEAP;
  }

  public static StorageLevel apply(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    return new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  public static StorageLevel apply(
      boolean useDisk, boolean useMemory, boolean deserialized, int replication) {
    return apply(useDisk, useMemory, false, deserialized, replication);
  }

  /** The flags are those of {@link #toInt}. */
  public static StorageLevel apply(int flags, int replication) {
    return new StorageLevel(flags, replication);
  }

  public static StorageLevel fromString(String name) {
    return switch (name) {
      case "NONE" -> NONE;
      case "DISK_ONLY" -> DISK_ONLY;
      case "DISK_ONLY_2" -> DISK_ONLY_2;
      case "DISK_ONLY_3" -> DISK_ONLY_3;
      case "MEMORY_ONLY" -> MEMORY_ONLY;
      case "MEMORY_ONLY_2" -> MEMORY_ONLY_2;
      case "MEMORY_ONLY_SER" -> MEMORY_ONLY_SER;
      case "MEMORY_ONLY_SER_2" -> MEMORY_ONLY_SER_2;
      case "MEMORY_AND_DISK" -> MEMORY_AND_DISK;
      case "MEMORY_AND_DISK_2" -> MEMORY_AND_DISK_2;
      case "MEMORY_AND_DISK_SER" -> MEMORY_AND_DISK_SER;
      case "MEMORY_AND_DISK_SER_2" -> MEMORY_AND_DISK_SER_2;
      case "OFF_HEAP" -> OFF_HEAP;

      default ->
          throw new IllegalArgumentException(
              "There is no storage level '" + name + "'. Use a name such as MEMORY_AND_DISK.");
    };
  }

  public boolean useDisk() {
    return (flags & DISK) != 0;
  }

  public boolean useMemory() {
    return (flags & MEMORY) != 0;
  }

  public boolean useOffHeap() {
    return (flags & OUTSIDE_HEAP) != 0;
  }

  public boolean deserialized() {
    return (flags & OBJECTS) != 0;
  }

  public int replication() {
    return replication;
  }

  public boolean isValid() {
    return (useMemory() || useDisk()) && replication > 0;
  }

  public int toInt() {
    return flags;
  }

  public String description() {
    return (useDisk() ? "Disk " : "")
        + (!useMemory() ? "" : useOffHeap() ? "Memory (off heap) " : "Memory ")
        + (deserialized() ? "Deserialized " : "Serialized ")
        + replication
        + "x Replicated";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StorageLevel that
        && flags == that.flags
        && replication == that.replication;
  }

  @Override
  public int hashCode() {
    return Objects.hash(flags, replication);
  }

  @Override
  public String toString() {
    return "StorageLevel("
        + (useDisk() ? "disk, " : "")
        + (useMemory() ? "memory, " : "")
        + (useOffHeap() ? "offheap, " : "")
        + (deserialized() ? "deserialized, " : "")
        + replication
        + " replicas)";
  }
}
