package dev.spindle.core.memory;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** One task's execution memory. Closing it returns whatever its operators still hold. */
public final class TaskMemory implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(TaskMemory.class);

  /** A lease leaves this fraction of its size free, for the operators that consume its output. */
  private static final int HEADROOM_DIVISOR = 4;

  private final UnifiedMemoryManager manager;
  private final ArrayPool arrays;
  private final UnifiedMemoryManager.Evictor evictor;
  private final Set<MemoryLease> inUse = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean reclaiming = new AtomicBoolean();

  /** Written under the manager's lock. */
  volatile long peakBytes;

  TaskMemory(UnifiedMemoryManager manager, UnifiedMemoryManager.Evictor evictor, ArrayPool arrays) {
    this.manager = manager;
    this.arrays = arrays;
    this.evictor = evictor;
  }

  /** The most that was reserved at once. */
  public long peakBytes() {
    return peakBytes;
  }

  public MemoryLease lease(String owner) {
    return new MemoryLease(this, owner, arrays);
  }

  /**
   * Who holds how much. Empty once every operator has been read to its end; anything else is a
   * leak.
   */
  public List<String> holders() {
    return inUse.stream().map(MemoryLease::toString).sorted().toList();
  }

  /** Grows a lease, at the cost of the cache or of a much larger lease of this task if need be. */
  boolean tryGrow(MemoryLease lease, long bytes) throws IOException {
    long total = lease.size() + bytes;
    while (!manager.tryReserveExecution(this, bytes, total / HEADROOM_DIVISOR)) {
      if (!reclaimOneLargerThan(2 * total)) {
        return false;
      }
    }
    inUse.add(lease);
    long excess = manager.excessStorage();
    if (excess > 0) {
      evictor.evict(excess);
    }
    return true;
  }

  void grow(MemoryLease lease, long bytes) {
    manager.adjustExecution(this, bytes);
    inUse.add(lease);
  }

  void release(MemoryLease lease) {
    if (inUse.remove(lease)) {
      manager.adjustExecution(this, -lease.size());
    }
  }

  @Override
  public void close() {
    if (!inUse.isEmpty()) {
      LOG.debug("A task ended before reading these operators to their end: {}", holders());
    }
    manager.endTask(this);
  }

  private boolean reclaimOneLargerThan(long bytes) throws IOException {
    // A spill needs memory too, and must not set off another.
    if (!reclaiming.compareAndSet(false, true)) {
      return false;
    }
    try {
      for (MemoryLease other : inUse) {
        if (other.size() > bytes && other.tryReclaim()) {
          return true;
        }
      }
      return false;
    } finally {
      reclaiming.set(false);
    }
  }
}
