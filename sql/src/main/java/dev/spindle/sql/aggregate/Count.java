package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** Counts the rows in which no argument is null. */
final class Count implements Accumulator {
  static final AggregateFunction FUNCTION = new Bound(Type.LONG, List.of(Type.LONG), Count::new);

  private long[] counts = new long[0];

  long of(int group) {
    return counts[group];
  }

  @Override
  public void resize(int capacity) {
    counts = Arrays.copyOf(counts, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments, int from, int to) {
    long[] totals = counts;
    if (arguments.width() > 1) {
      for (int row = from; row < to; row++) {
        totals[groups[row]] += arguments.hasNull(row) ? 0 : 1;
      }
      return;
    }
    boolean[] nulls = arguments.width() == 0 ? null : arguments.column(0).nulls();
    for (int row = from; row < to; row++) {
      totals[groups[row]] += nulls != null && nulls[row] ? 0 : 1;
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    long[] partial = ((LongVector) states.column(0)).values();
    for (int row = 0; row < states.size(); row++) {
      counts[groups[row]] += partial[row];
    }
  }

  @Override
  public void writeState(int group, BatchBuilder states, int firstColumn) {
    writeResult(group, states.column(firstColumn));
  }

  @Override
  public void writeResult(int group, VectorBuilder results) {
    ((LongBuilder) results).addLong(counts[group]);
  }

  @Override
  public long bytes() {
    return (long) Long.BYTES * counts.length;
  }
}
