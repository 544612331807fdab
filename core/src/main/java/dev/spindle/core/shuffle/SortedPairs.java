package dev.spindle.core.shuffle;

import java.io.IOException;

/** Encoded pairs in order. The current one is good until the next call of {@link #advance}. */
interface SortedPairs {
  /** Moves to the next pair; false at the end, and from then on. */
  boolean advance() throws IOException;

  byte[] page();

  int record();
}
