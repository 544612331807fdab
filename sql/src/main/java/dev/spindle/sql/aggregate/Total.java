package dev.spindle.sql.aggregate;

import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;

/**
 * A sum or an average. Its state is the count of the values that are not null, and then their sum.
 */
abstract class Total implements Accumulator {
  private final Count count = new Count();
  private final boolean averages;
  private int capacity;

  Total(boolean averages) {
    this.averages = averages;
  }

  abstract void resizeSums(int newCapacity);

  abstract void addSums(int[] groups, Vector values, int from, int to);

  abstract void writePartialSum(int group, VectorBuilder out);

  abstract void writeSum(int group, VectorBuilder out);

  abstract void writeAverage(int group, long values, VectorBuilder out);

  @Override
  public final void resize(int newCapacity) {
    capacity = newCapacity;
    count.resize(newCapacity);
    resizeSums(newCapacity);
  }

  @Override
  public final void add(int[] groups, Batch arguments, int from, int to) {
    count.add(groups, arguments, from, to);
    addSums(groups, arguments.column(0), from, to);
  }

  @Override
  public final void merge(int[] groups, Batch states) {
    count.merge(groups, states);
    addSums(groups, states.column(1), 0, states.size());
  }

  @Override
  public final void writeState(int group, BatchBuilder states, int firstColumn) {
    count.writeState(group, states, firstColumn);
    writePartialSum(group, states.column(firstColumn + 1));
  }

  @Override
  public final void writeResult(int group, VectorBuilder results) {
    if (count.of(group) == 0) {
      results.addNull();
    } else if (averages) {
      writeAverage(group, count.of(group), results);
    } else {
      writeSum(group, results);
    }
  }

  @Override
  public long bytes() {
    return count.bytes() + (long) Long.BYTES * capacity;
  }
}
