package dev.spindle.core.memory;

/** One task's execution memory. Closing it returns whatever its operators still hold. */
public final class TaskMemory implements AutoCloseable {
  /** A lease leaves this fraction of its size free, for the operators that consume its output. */
  private static final int HEADROOM_DIVISOR = 4;

  private final UnifiedMemoryManager manager;
  private final UnifiedMemoryManager.Evictor evictor;

  TaskMemory(UnifiedMemoryManager manager, UnifiedMemoryManager.Evictor evictor) {
    this.manager = manager;
    this.evictor = evictor;
  }

  public MemoryLease lease(String owner) {
    return new MemoryLease(this, owner);
  }

  boolean tryGrow(long leased, long bytes) {
    if (!manager.tryReserveExecution(this, bytes, (leased + bytes) / HEADROOM_DIVISOR)) {
      return false;
    }
    long excess = manager.excessStorage();
    if (excess > 0) {
      evictor.evict(excess);
    }
    return true;
  }

  void adjust(long bytes) {
    manager.adjustExecution(this, bytes);
  }

  @Override
  public void close() {
    manager.endTask(this);
  }
}
