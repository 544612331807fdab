package dev.spindle.sql.vector;

import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
  private double[] values;

  public DoubleBuilder(int capacity) {
    super(capacity);
    values = new double[capacity];
  }

  public void addDouble(double value) {
    int row = claim(1);
    values[row] = value;
  }

  @Override
  public DoubleVector build() {
    return new DoubleVector(values, nulls());
  }

  @Override
  void addBoxed(Object value) {
    addDouble((Double) value);
  }

  @Override
  void copy(Vector source, int[] rows, int from, int to, int target) {
    double[] copied = ((DoubleVector) source).values();
    for (int i = from; i < to; i++) {
      values[target + i - from] = copied[rows[i]];
    }
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }
}
