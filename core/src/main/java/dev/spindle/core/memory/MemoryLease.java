package dev.spindle.core.memory;

import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** The memory of one operator. For its task's thread only. */
public final class MemoryLease implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(MemoryLease.class);

  /** Always granted, so that an operator makes progress however little is left. */
  private static final long MINIMUM = 64 << 10;

  private final TaskMemory task;
  private final String owner;
  private long leased;

  MemoryLease(TaskMemory task, String owner) {
    this.task = task;
    this.owner = owner;
  }

  /** Makes the lease at least {@code total} bytes. False means that the owner should spill. */
  public boolean tryCover(long total) {
    return total <= leased || tryGrowTo(total);
  }

  /** Records memory that the owner cannot do without, such as one key's combiner. */
  public void cover(long total) {
    if (!tryCover(total)) {
      task.adjust(total - leased);
      leased = total;
    }
  }

  /** Returns everything. The lease can be used again. */
  @Override
  public void close() {
    task.adjust(-leased);
    leased = 0;
  }

  private boolean tryGrowTo(long total) {
    // Asking for a little extra keeps the manager's lock off the per-record path.
    long wanted = Math.max(MINIMUM, total + total / 16);
    if (total <= MINIMUM) {
      task.adjust(wanted - leased);
    } else if (!task.tryGrow(leased, wanted - leased)) {
      LOG.debug("{} was refused {} bytes", owner, total);
      return false;
    }
    leased = wanted;
    return true;
  }
}
