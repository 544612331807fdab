package dev.spindle.core.memory;

import dev.spindle.core.common.Sizes;
import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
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
  private final ArrayPool pool;
  private final Set<Object> pooledArrays = Collections.newSetFromMap(new IdentityHashMap<>());
  private volatile long size;
  private volatile @Nullable Spiller spiller;

  MemoryLease(TaskMemory task, String owner, ArrayPool pool) {
    this.task = task;
    this.pool = pool;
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

  /**
   * Returns an array of at least this length and any contents, which is good until the lease is
   * closed. The owner still has to cover it.
   */
  public byte[] newBytes(int length) {
    return length < ArrayPool.MIN_LENGTH ? new byte[length] : (byte[]) take(byte.class, length);
  }

  /** As {@link #newBytes}. */
  public int[] newInts(int length) {
    return length < ArrayPool.MIN_LENGTH ? new int[length] : (int[]) take(int.class, length);
  }

  /** As {@link #newBytes}. A power of two, or three times one, is the exact length. */
  public long[] newLongs(int length) {
    return length < ArrayPool.MIN_LENGTH ? new long[length] : (long[]) take(long.class, length);
  }

  /** Copies the first {@code used} elements of an array into a longer one, and gives up the old. */
  public <A> A replace(A old, int used, A longer) {
    System.arraycopy(old, 0, longer, 0, used);
    recycle(old);
    return longer;
  }

  /** Gives up one array early. */
  public void recycle(Object array) {
    if (pooledArrays.remove(array)) {
      pool.give(array);
    }
  }

  /** Returns everything, the arrays included. The lease can be used again. */
  @Override
  public void close() {
    pooledArrays.forEach(pool::give);
    pooledArrays.clear();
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

  private Object take(Class<?> element, int length) {
    Object array = pool.take(element, length);
    pooledArrays.add(array);
    return array;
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
