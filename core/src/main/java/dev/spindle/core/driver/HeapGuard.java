package dev.spindle.core.driver;

import java.lang.ref.WeakReference;
import java.util.function.LongSupplier;

/**
 * Tells whether something that is growing on the heap is going to fit, before the collector starts
 * to thrash. It goes by what the JVM really holds, since the program's own data counts too.
 */
final class HeapGuard {
  /** Below this share of the heap nothing is judged, so that a poor forecast refuses nothing. */
  private static final double WATCHED_SHARE = 0.6;

  /** Beyond this share a collector has too little room to work in. */
  private static final double USABLE_SHARE = 0.85;

  private static final double SHARE_BETWEEN_FORECASTS = 0.02;
  private static final double SHARE_BETWEEN_COLLECTIONS = 0.1;

  private final double heap = (double) Runtime.getRuntime().maxMemory();
  private double nextLookAt = WATCHED_SHARE;

  /** Cheap while the heap has room. {@code bytesToCome} is a forecast of the further growth. */
  boolean isGoingToFit(LongSupplier bytesToCome) {
    double used = usedShare();
    if (used <= nextLookAt) {
      return true;
    }
    double toCome = (double) bytesToCome.getAsLong() / heap;
    // A little more is never what breaks a heap.
    if (toCome < SHARE_BETWEEN_FORECASTS || used + toCome <= USABLE_SHARE) {
      nextLookAt = used + SHARE_BETWEEN_FORECASTS;
      return true;
    }
    WeakReference<Object> witness = new WeakReference<>(new Object());
    System.gc();
    double live = usedShare();
    nextLookAt = Math.max(WATCHED_SHARE, live + SHARE_BETWEEN_COLLECTIONS);
    boolean collected = witness.refersTo(null); // Not under -XX:+DisableExplicitGC.
    return !collected || live < WATCHED_SHARE || live + toCome <= USABLE_SHARE;
  }

  private double usedShare() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / heap;
  }
}
