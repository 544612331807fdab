package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#NESTED}. */
public final class NestedVector extends Vector {
  private static final Object[] EMPTY = {};

  private final @Nullable Object[] values;

  /** Each value is an {@code Object[]}, or under a null may be null. */
  public NestedVector(@Nullable Object[] values, boolean @Nullable [] nulls) {
    super(nulls);
    this.values = values;
  }

  public @Nullable Object[] parts(int row) {
    Object value = values[row];
    return value == null ? EMPTY : (Object[]) value;
  }

  @Override
  public Layout layout() {
    return Layout.NESTED;
  }

  @Override
  public NestedVector gather(int[] rows, int count) {
    @Nullable Object[] gathered = new Object[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new NestedVector(gathered, gatherNulls(rows, count));
  }

  @Override
  public NestedVector withNulls(boolean @Nullable [] marks) {
    return new NestedVector(values, marks);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Values.compare(parts(row), ((NestedVector) other).parts(otherRow));
  }

  @Override
  public long bytes(int rows) {
    long total = super.bytes(rows);
    for (int row = 0; row < rows; row++) {
      total += Values.bytes(values[row]);
    }
    return total;
  }

  @Override
  Object box(int row) {
    return parts(row);
  }
}
