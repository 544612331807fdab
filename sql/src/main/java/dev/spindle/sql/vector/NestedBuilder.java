package dev.spindle.sql.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link NestedVector}, which shares the values that it is given. */
public final class NestedBuilder extends VectorBuilder {
  private @Nullable Object[] values;
  private long valueBytes;
  private int measured;

  public NestedBuilder(int capacity) {
    super(capacity);
    values = new Object[capacity];
  }

  @Override
  public NestedVector build() {
    return new NestedVector(values, nulls());
  }

  @Override
  public long bytes() {
    for (; measured < size(); measured++) {
      valueBytes += Values.bytes(values[measured]);
    }
    return super.bytes() + valueBytes;
  }

  @Override
  void addBoxed(Object value) {
    int row = claim(1);
    values[row] = value;
  }

  @Override
  void copy(Vector source, int[] rows, int from, int to, int target) {
    NestedVector copied = (NestedVector) source;
    for (int i = from; i < to; i++) {
      values[target + i - from] = copied.parts(rows[i]);
    }
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
  }
}
