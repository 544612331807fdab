package dev.spindle.sql.vector;

import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
  private long[] values;

  public LongBuilder(int capacity) {
    super(capacity);
    values = new long[capacity];
  }

  public void addLong(long value) {
    int row = claim(1);
    values[row] = value;
  }

  @Override
  public LongVector build() {
    return new LongVector(values, nulls());
  }

  @Override
  void addBoxed(Object value) {
    addLong((Long) value);
  }

  @Override
  void copy(Vector source, int[] rows, int from, int to, int target) {
    long[] copied = ((LongVector) source).values();
    for (int i = from; i < to; i++) {
      values[target + i - from] = copied[rows[i]];
    }
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }
}
