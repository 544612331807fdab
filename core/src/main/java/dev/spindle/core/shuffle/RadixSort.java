package dev.spindle.core.shuffle;

import dev.spindle.core.memory.MemoryLease;

/** A stable sort of (prefix, pointer) pairs by unsigned prefix. */
public final class RadixSort {
  private static final int INSERTION_SORT_LIMIT = 32;

  private final long[] prefixes;
  private final long[] pointers;
  private final long[] sparePrefixes;
  private final long[] sparePointers;

  public RadixSort(long[] prefixes, long[] pointers, MemoryLease lease) {
    this.prefixes = prefixes;
    this.pointers = pointers;
    this.sparePrefixes = lease.newLongs(prefixes.length);
    this.sparePointers = lease.newLongs(prefixes.length);
  }

  /**
   * Splits by the highest eight bits that differ, and then sorts each part. It recurses at most
   * eight deep.
   */
  public void sort(int from, int to) {
    if (to - from <= INSERTION_SORT_LIMIT) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= prefixes[i] ^ prefixes[from];
    }
    if (differing == 0) {
      return;
    }
    int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
    int start = from;
    for (int end : distribute(from, to, shift)) {
      if (end - start > 1) {
        sort(start, end);
      }
      start = end;
    }
  }

  /** Returns where each digit's part ends. */
  private int[] distribute(int from, int to, int shift) {
    int[] next = new int[256];
    for (int i = from; i < to; i++) {
      next[(int) (prefixes[i] >>> shift) & 0xFF]++;
    }
    int start = from;
    for (int digit = 0; digit < next.length; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int target = next[(int) (prefixes[i] >>> shift) & 0xFF]++;
      sparePrefixes[target] = prefixes[i];
      sparePointers[target] = pointers[i];
    }
    System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
    System.arraycopy(sparePointers, from, pointers, from, to - from);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long prefix = prefixes[i];
      long pointer = pointers[i];
      int hole = i;
      for (; hole > from && Long.compareUnsigned(prefixes[hole - 1], prefix) > 0; hole--) {
        prefixes[hole] = prefixes[hole - 1];
        pointers[hole] = pointers[hole - 1];
      }
      prefixes[hole] = prefix;
      pointers[hole] = pointer;
    }
  }
}
