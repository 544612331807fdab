package dev.spindle.core.shuffle;

import dev.spindle.core.page.Page;

/** Some encoded keys that are looked up together, so that their cache misses overlap. */
final class KeyBatch {
  static final int CAPACITY = 128;

  byte[] bytes = new byte[0];
  int count;

  /** Where each key's field starts in {@link #bytes}. */
  final int[] records = new int[CAPACITY];

  /** Set by the table. */
  final int[] hashes = new int[CAPACITY];

  /** Set by the table. */
  final int[] ids = new int[CAPACITY];

  /** Takes the next pairs of a page, and returns the offset after them. */
  int fill(Page page, int from) {
    return fill(page, from, CAPACITY);
  }

  int fill(Page page, int from, int atMost) {
    bytes = page.bytes();
    int offset = from;
    int filled = 0;
    while (filled < atMost && offset < page.length()) {
      records[filled++] = offset;
      offset = KeyedPage.recordEnd(bytes, offset);
    }
    count = filled;
    return offset;
  }
}
