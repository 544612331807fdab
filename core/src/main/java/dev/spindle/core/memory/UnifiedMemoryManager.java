package dev.spindle.core.memory;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * One executor's pool, shared by execution and storage. Thread-safe, and nobody waits for memory.
 *
 * <p>Storage may fill whatever is free, and execution may evict it down to a floor, or to what
 * tasks are using. Half of what execution may use is set aside in equal parts for the task slots,
 * so that the first task cannot starve the next; running tasks share the other half.
 */
public final class UnifiedMemoryManager {
  /** Drops cached blocks. Called without this manager's lock, since it may write to disk. */
  public interface Evictor {
    void evict(long bytes);
  }

  /** However much storage is in use, execution keeps this fraction of the pool. */
  private static final int LEAST_EXECUTION_DIVISOR = 8;

  private final long poolBytes;
  private final long storageFloor;
  private final int slots;
  private final ArrayPool arrays;
  private final IdentityHashMap<TaskMemory, Long> usedByTask = new IdentityHashMap<>();
  private long executionUsed;
  private long storageUsed;
  private long storageEvictable;

  public UnifiedMemoryManager(long poolBytes, double storageFraction, int slots) {
    this.poolBytes = poolBytes;
    this.storageFloor = (long) (poolBytes * storageFraction);
    this.slots = slots;
    this.arrays = new ArrayPool(poolBytes / 3);
  }

  public static UnifiedMemoryManager forThisJvm(Settings settings, int slots) {
    long fromHeap =
        (long) (Runtime.getRuntime().maxMemory() * settings.get(CoreSettings.MEMORY_FRACTION));
    long pool = settings.find(CoreSettings.MEMORY_POOL).orElse(fromHeap);
    return new UnifiedMemoryManager(pool, settings.get(CoreSettings.STORAGE_FRACTION), slots);
  }

  public synchronized TaskMemory startTask(Evictor evictor) {
    TaskMemory task = new TaskMemory(this, evictor, arrays);
    usedByTask.put(task, 0L);
    return task;
  }

  /** Reserves for the cache if that much is free, and else returns how many bytes are lacking. */
  public synchronized long tryReserveStorage(long bytes) {
    long lacking = Math.max(0, executionUsed + storageUsed + bytes - poolBytes);
    if (lacking == 0) {
      storageUsed += bytes;
    }
    return lacking;
  }

  /** Records storage that cannot be done without, even beyond the pool. */
  public synchronized void forceStorage(long bytes) {
    storageUsed += bytes;
  }

  /** Follows how much of storage an {@link Evictor} could free, since nobody is using it. */
  public synchronized void adjustEvictable(long bytes) {
    storageEvictable += bytes;
  }

  public synchronized void releaseStorage(long bytes) {
    storageUsed -= bytes;
  }

  public synchronized long executionUsed() {
    return executionUsed;
  }

  public synchronized long storageUsed() {
    return storageUsed;
  }

  /** Reserves {@code bytes} if the task could then still reserve {@code headroom} more. */
  synchronized boolean tryReserveExecution(TaskMemory task, long bytes, long headroom) {
    long inUse =
        Math.min(storageUsed - storageEvictable, poolBytes - poolBytes / LEAST_EXECUTION_DIVISOR);
    long available = poolBytes - Math.max(inUse, Math.min(storageUsed, storageFloor));
    long guaranteed = available / (2L * slots);
    long heldForOthers = guaranteed * Math.max(0, slots - usedByTask.size());
    for (Map.Entry<TaskMemory, Long> other : usedByTask.entrySet()) {
      if (other.getKey() != task) {
        heldForOthers += Math.max(guaranteed, other.getValue());
      }
    }
    long limit =
        Math.max(guaranteed, Math.min(available / usedByTask.size(), available - heldForOthers));
    if (usedByTask.getOrDefault(task, 0L) + bytes + headroom > limit) {
      return false;
    }
    adjustExecution(task, bytes);
    return true;
  }

  synchronized void adjustExecution(TaskMemory task, long bytes) {
    Long now = usedByTask.computeIfPresent(task, (unused, used) -> used + bytes);
    if (now != null) {
      task.peakBytes = Math.max(task.peakBytes, now);
      executionUsed += bytes;
    }
  }

  /** How much cache must go for the pool to hold all that is reserved. */
  synchronized long excessStorage() {
    return Math.min(executionUsed + storageUsed - poolBytes, storageUsed - storageFloor);
  }

  synchronized void endTask(TaskMemory task) {
    Long used = usedByTask.remove(task);
    executionUsed -= used == null ? 0 : used;
  }
}
