package dev.spindle.core.memory;

import dev.spindle.core.codec.SizeEstimator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Follows the size of a growing list of user objects, by measuring it ever less often and
 * extrapolating between. Bulky objects, which no extrapolation foresees, bring a measurement
 * forward.
 */
public final class SizeTracker {
  private static final long MIN_UNMEASURED_BULK = 256 << 10;
  private static final int SIZE_PER_UNMEASURED_BULK = 8;

  private final Supplier<List<?>> objects;
  private boolean uneven;
  private long updates;
  private long measuredAt;
  private long measuredBytes;
  private long unmeasuredBulk;
  private long bulkAllowance = MIN_UNMEASURED_BULK;

  // The rate comes from the regular measurements alone, which lie far enough apart.
  private long regularAt;
  private long regularBytes;
  private double bytesPerUpdate;

  public SizeTracker(Supplier<List<?>> objects) {
    this.objects = objects;
  }

  /**
   * Counts more updates and returns the estimated size in bytes.
   *
   * @param bulk the {@link SizeEstimator#bulkOf} what the updates brought
   */
  public long afterUpdates(int count, long bulk) {
    updates += count;
    if (bulk > 0) {
      addBulk(bulk);
    }
    if (updates > regularAt + regularAt / 2) {
      measureRate();
    }
    return measuredBytes + (long) (bytesPerUpdate * (double) (updates - measuredAt));
  }

  /** Says that some objects have grown bulky bit by bit. */
  public void expectUneven() {
    uneven = true;
  }

  /** Whether the objects have stopped growing, and none has been bulky. */
  public boolean isSteady() {
    return !uneven && updates > 0 && bytesPerUpdate < 1;
  }

  public double bytesPerUpdate() {
    return bytesPerUpdate;
  }

  private void addBulk(long bulk) {
    uneven = true;
    unmeasuredBulk += bulk;
    if (unmeasuredBulk >= bulkAllowance) {
      long before = measuredBytes;
      long brought = unmeasuredBulk;
      measure();
      // Bulk that is shared or not kept must not cause a measurement for each update.
      boolean wasKept = measuredBytes - before >= brought / SIZE_PER_UNMEASURED_BULK;
      bulkAllowance =
          Math.max(
              measuredBytes / SIZE_PER_UNMEASURED_BULK,
              wasKept ? MIN_UNMEASURED_BULK : 2 * brought);
    }
  }

  private void measureRate() {
    measure();
    bytesPerUpdate =
        Math.max(0, (double) (measuredBytes - regularBytes) / (double) (updates - regularAt));
    regularAt = updates;
    regularBytes = measuredBytes;
  }

  private void measure() {
    List<?> all = objects.get();
    if (!all.isEmpty()) {
      measuredBytes = uneven ? SizeEstimator.estimateUneven(all) : SizeEstimator.estimate(all);
    }
    measuredAt = updates;
    unmeasuredBulk = 0;
  }
}
