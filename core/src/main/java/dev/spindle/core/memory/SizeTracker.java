package dev.spindle.core.memory;

import java.util.function.LongSupplier;

/**
 * Follows the size of a growing structure of user objects, by measuring it ever less often and
 * extrapolating between.
 */
public final class SizeTracker {
  private final LongSupplier measure;
  private long updates;
  private long nextSampleAt = 1;
  private long sampledAt;
  private long sampledBytes;
  private double bytesPerUpdate;

  public SizeTracker(LongSupplier measure) {
    this.measure = measure;
  }

  /** Counts more updates and returns the estimated size in bytes. */
  public long afterUpdates(int count) {
    updates += count;
    if (updates >= nextSampleAt) {
      sample();
    }
    return sampledBytes + (long) (bytesPerUpdate * (double) (updates - sampledAt));
  }

  private void sample() {
    long bytes = measure.getAsLong();
    bytesPerUpdate = Math.max(0, (double) (bytes - sampledBytes) / (double) (updates - sampledAt));
    sampledBytes = bytes;
    sampledAt = updates;
    nextSampleAt = updates + 1 + updates / 2;
  }
}
