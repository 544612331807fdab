package dev.spindle.core.memory;

import dev.spindle.core.common.Sizes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The memory of one operator. For one thread at a time. */
public final class MemoryLease implements AutoCloseable {
  /** Always granted, so that an operator makes progress however little is left. */
  private static final long MINIMUM = 64 << 10;

  /** Moves the owner's data to disk and closes its lease, if that is possible at this moment. */
  public interface Spiller {
    boolean trySpill() throws IOException;
  }

  private final TaskMemory task;
  private final String owner;
  private volatile long size;
  private volatile @Nullable Spiller spiller;

  MemoryLease(TaskMemory task, String owner) {
    this.task = task;
    this.owner = owner;
  }

  /** Makes the lease at least {@code total} bytes. False means that the owner should spill. */
  public boolean tryCover(long total) throws IOException {
    return total <= size || tryGrowTo(total);
  }

  /** Records memory that the owner cannot do without. */
  public void cover(long total) throws IOException {
    if (!tryCover(total)) {
      task.grow(this, total - size);
      size = total;
    }
  }

  /** Lets the task's other operators take this memory, until the lease is closed. */
  public void spillOnDemand(Spiller spiller) {
    this.spiller = spiller;
  }

  /** Returns everything. The lease can be used again. */
  @Override
  public void close() {
    task.release(this);
    size = 0;
    spiller = null;
  }

  @Override
  public String toString() {
    return owner + " " + Sizes.format(size);
  }

  long size() {
    return size;
  }

  boolean tryReclaim() throws IOException {
    Spiller known = spiller;
    return known != null && known.trySpill();
  }

  private boolean tryGrowTo(long total) throws IOException {
    // Asking for a little extra keeps the manager's lock off the per-record path.
    long wanted = Math.max(MINIMUM, total + total / 16);
    if (total <= MINIMUM) {
      task.grow(this, wanted - size);
    } else if (!task.tryGrow(this, wanted - size)) {
      return false;
    }
    size = wanted;
    return true;
  }
}
