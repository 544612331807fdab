package dev.spindle.core.shuffle;

import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.memory.SizeTracker;
import org.jspecify.annotations.Nullable;

/** Says when the memory of combiners must be checked again, and estimates it. */
final class CombinePace {
  /** How much the combiners may grow between two checks of their memory. */
  private static final int BYTES_PER_CHECK = 256 << 10;

  /**
   * While merging keeps nothing, this many values go unseen after each that is looked at for bulk.
   */
  private static final int UNSEEN_WHILE_STEADY = 12;

  private final Combiners combiners;
  private SizeTracker combinerBytes;
  private int sinceCheck;
  private long bulkSinceCheck;
  private int untilGlance;

  /** Never more than a batch, for which the table reserves before it grows. */
  private int pairsPerCheck = 1;

  CombinePace(Combiners combiners) {
    this.combiners = combiners;
    this.combinerBytes = new SizeTracker(combiners::objects);
  }

  /** For a value that is about to be merged, and may be large. */
  void glanceAt(@Nullable Object value) {
    if (--untilGlance < 0) {
      untilGlance = combinerBytes.isSteady() ? UNSEEN_WHILE_STEADY : 0;
      bulkSinceCheck += SizeEstimator.bulkOf(value);
    }
  }

  void merged(int pairs) {
    sinceCheck += pairs;
  }

  boolean sawBulk() {
    return bulkSinceCheck > 0;
  }

  int pairsSinceCheck() {
    return sinceCheck;
  }

  int pairsUntilCheck() {
    return pairsPerCheck - sinceCheck;
  }

  boolean isCheckDue(int waitingPairs) {
    return sinceCheck + waitingPairs >= pairsPerCheck || sawBulk();
  }

  /** Returns the bytes that the combiners take, and sets the time of the next check. */
  long check(double longKeyBytesPerKey) {
    if (combiners.isLastMergedBulky()) {
      combinerBytes.expectUneven();
    }
    long bytes = combinerBytes.afterUpdates(sinceCheck, bulkSinceCheck);
    sinceCheck = 0;
    bulkSinceCheck = 0;
    double perPair = combinerBytes.bytesPerUpdate() + longKeyBytesPerKey;
    pairsPerCheck = (int) Math.max(1, Math.min(KeyBatch.CAPACITY, BYTES_PER_CHECK / perPair));
    return bytes;
  }

  /** For when the combiners have been cleared. */
  void forgetSize() {
    combinerBytes = new SizeTracker(combiners::objects);
  }
}
