package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.page.Page;
import java.util.Arrays;

/**
 * Pages held in memory, whose pairs are named by pointers: | 8 bits: free | 24 bits: page | 32
 * bits: offset |.
 */
final class PageBuffer {
  private static final int MAX_PAGES = 1 << 24;
  private static final int MAX_RECORDS = 1 << 30;

  /**
   * How many pairs to warm at a time: enough to overlap their misses, too few to leave the cache
   * again.
   */
  static final int WARM_AHEAD = 64;

  private final MemoryLease lease;
  private byte[][] pages = new byte[16][];
  private int pageCount;
  private long bytes;
  private long[] pointers = new long[0];
  private int size;

  @SuppressWarnings(
      "UnusedVariable") // Keeps the compiler from dropping the loads that warm the cache.
  private int touched;

  PageBuffer(MemoryLease lease) {
    this.lease = lease;
  }

  /**
   * Keeps the page, and appends a pointer to each of its pairs, with {@code mark} in the free bits.
   */
  void add(Page page, int mark) {
    if (pageCount == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pageCount);
    }
    if (size + page.count() > pointers.length) {
      pointers = lease.replace(pointers, size, lease.newLongs(capacityWith(page.count())));
    }
    long base = ((long) mark << 56) | ((long) pageCount << 32);
    pages[pageCount++] = page.bytes();
    bytes += page.bytes().length;
    for (int offset = 0;
        offset < page.length();
        offset = KeyedPage.recordEnd(page.bytes(), offset)) {
      pointers[size++] = base | offset;
    }
  }

  int size() {
    return size;
  }

  /** The first {@link #size} are in use, in order of arrival until the owner sorts them. */
  long[] pointers() {
    return pointers;
  }

  byte[] page(long pointer) {
    return pages[(int) (pointer >>> 32) & (MAX_PAGES - 1)];
  }

  static int offset(long pointer) {
    return (int) pointer;
  }

  static int mark(long pointer) {
    return (int) (pointer >>> 56);
  }

  long pageBytes() {
    return bytes;
  }

  /** The length of {@link #pointers} once there are this many more. */
  int capacityWith(int more) {
    return size + more > pointers.length ? 2 * Integer.highestOneBit(size + more) : pointers.length;
  }

  /** What it takes once the page has been added. */
  long memoryBytesWith(Page page) {
    return bytes + page.bytes().length + (long) Long.BYTES * capacityWith(page.count());
  }

  boolean isNearItsLimits() {
    return pageCount == MAX_PAGES - 1 || size > MAX_RECORDS / 2;
  }

  /** Loads the first two cache lines of the next {@link #WARM_AHEAD} pairs. */
  void warmCache(long[] sorted, int from) {
    int sum = 0;
    for (int i = from; i < Math.min(from + WARM_AHEAD, size); i++) {
      byte[] page = page(sorted[i]);
      sum += page[offset(sorted[i])] + page[Math.min(offset(sorted[i]) + 63, page.length - 1)];
    }
    touched = sum;
  }
}
