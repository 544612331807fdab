package dev.spindle.sql.window;

import dev.spindle.sql.vector.Batch;

/** Reads a function's arguments at any row of the current partitions. Quickest in rising order. */
public interface RowReader {
  /** Moves to the batch that holds a row, and returns the row's place in it. */
  int seek(long row) throws Exception;

  Batch batch();
}
