package dev.spindle.sql.operator.stream;

import dev.spindle.core.memory.MemoryLease;
import java.io.IOException;

/** How operators that keep rows in growing arrays reserve memory. */
public final class Reservations {
  /** Beyond this, one array could soon pass the JVM's limit. */
  private static final long MOST_BYTES = 768L << 20;

  /** Spilling less than this would free next to nothing, and would never end. */
  private static final long LEAST_BYTES = 1L << 20;

  private Reservations() {}

  /**
   * Reserves for arrays of this size and for their next growth. False means that the owner should
   * spill.
   */
  public static boolean tryHold(MemoryLease lease, long bytes) throws IOException {
    if (bytes <= LEAST_BYTES) {
      lease.cover(2 * bytes);
      return true;
    }
    return bytes < MOST_BYTES && lease.tryCover(2 * bytes);
  }
}
