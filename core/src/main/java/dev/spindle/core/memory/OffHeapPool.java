package dev.spindle.core.memory;

import dev.spindle.core.common.Sizes;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * A fixed amount of direct memory, lent in slabs of one size. Slabs are made when first needed and
 * then reused, since only a garbage collection could free them. Thread-safe.
 */
public final class OffHeapPool {
  public static final int SLAB_BYTES = 64 << 10;

  private static final Logger LOG = LogManager.getLogger(OffHeapPool.class);

  private final Deque<ByteBuffer> idle = new ArrayDeque<>();
  private long slabsNotYetMade;

  public OffHeapPool(long bytes) {
    slabsNotYetMade = bytes / SLAB_BYTES;
  }

  /** Returns an empty slab, or null if all are in use. */
  public synchronized @Nullable ByteBuffer tryTake() {
    if (!idle.isEmpty()) {
      return idle.pop().clear();
    }
    if (slabsNotYetMade == 0) {
      return null;
    }
    try {
      ByteBuffer slab = ByteBuffer.allocateDirect(SLAB_BYTES);
      slabsNotYetMade--;
      return slab;
    } catch (OutOfMemoryError e) {
      LOG.warn(
          "The off-heap pool stays {} short of its size. Raise -XX:MaxDirectMemorySize. {}",
          Sizes.format(slabsNotYetMade * SLAB_BYTES),
          e.getMessage());
      slabsNotYetMade = 0;
      return null;
    }
  }

  /** Nobody may read the slabs afterwards. */
  public synchronized void giveBack(List<ByteBuffer> slabs) {
    idle.addAll(slabs);
  }
}
