package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#LONG}. */
public final class LongVector extends Vector {
  private final long[] values;

  public LongVector(long[] values, boolean @Nullable [] nulls) {
    super(nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  @Override
  public Layout layout() {
    return Layout.LONG;
  }

  @Override
  public LongVector gather(int[] rows, int count) {
    return new LongVector(gatherLongs(values, rows, count), gatherNulls(rows, count));
  }

  @Override
  public LongVector withNulls(boolean @Nullable [] marks) {
    return new LongVector(values, marks);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Long.compare(values[row], ((LongVector) other).values[otherRow]);
  }

  @Override
  Object box(int row) {
    return values[row];
  }
}
