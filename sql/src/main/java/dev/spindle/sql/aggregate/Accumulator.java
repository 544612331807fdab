package dev.spindle.sql.aggregate;

import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.VectorBuilder;

/** The state of one function for groups that are numbered from 0. For one thread. */
public interface Accumulator {
  /** Makes room for this many groups. It never shrinks. */
  void resize(int capacity);

  /** Adds the rows from {@code from} up to {@code to} in order, each to {@code groups[row]}. */
  void add(int[] groups, Batch arguments, int from, int to);

  /** Adds what {@link #writeState} wrote, as if its rows came now. */
  void merge(int[] groups, Batch states);

  /** Adds a value to one column for each of the state's types, from {@code firstColumn} on. */
  void writeState(int group, BatchBuilder states, int firstColumn);

  /** Leaves the state as it is, so that more rows can be added. */
  void writeResult(int group, VectorBuilder results);

  long bytes();
}
