package dev.spindle.core.page;

import java.util.Arrays;

/** The ranges of a file that hold one partition's pages, in order. Neighbours are joined. */
public final class Extents {
  private long[] startsAndEnds = new long[2];
  private int size;

  public void add(long start, long end) {
    if (size > 0 && startsAndEnds[size - 1] == start) {
      startsAndEnds[size - 1] = end;
      return;
    }
    if (size == startsAndEnds.length) {
      startsAndEnds = Arrays.copyOf(startsAndEnds, 2 * size);
    }
    startsAndEnds[size++] = start;
    startsAndEnds[size++] = end;
  }

  public int count() {
    return size / 2;
  }

  public long start(int extent) {
    return startsAndEnds[2 * extent];
  }

  public long end(int extent) {
    return startsAndEnds[2 * extent + 1];
  }
}
