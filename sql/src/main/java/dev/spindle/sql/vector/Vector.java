package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column. It has no length of its own: its arrays may be longer than its batch.
 * The value under a null is arbitrary, but safe to read.
 */
public abstract sealed class Vector
    permits LongVector, DoubleVector, BytesVector, WideVector, NestedVector {
  private final boolean @Nullable [] nulls;

  Vector(boolean @Nullable [] nulls) {
    this.nulls = nulls;
  }

  /** Repeats a boxed value, or null. */
  public static Vector constant(Layout layout, @Nullable Object value, int rows) {
    VectorBuilder one = VectorBuilder.of(layout, 1);
    one.add(value);
    return one.build().gather(new int[rows], rows);
  }

  /** Marks the rows that are null in either, or returns null if neither has marks. */
  public static boolean @Nullable [] eitherNull(
      boolean @Nullable [] first, boolean @Nullable [] second, int rows) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    boolean[] either = new boolean[rows];
    for (int row = 0; row < rows; row++) {
      either[row] = first[row] || second[row];
    }
    return either;
  }

  /** Marks the null rows. It is itself null where there is known to be none. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** The boxed value, as {@link Layout} describes it. */
  public final @Nullable Object get(int row) {
    return isNull(row) ? null : box(row);
  }

  public abstract Layout layout();

  /**
   * The first {@code count} of these rows. It may share this vector's bytes, and so keep them
   * alive.
   */
  public abstract Vector gather(int[] rows, int count);

  /** The same values under other marks, which must include this vector's own. */
  public abstract Vector withNulls(boolean @Nullable [] marks);

  /** Orders two values that are not null. NaN is the largest number, and -0.0 equals 0.0. */
  public abstract int compare(int row, Vector other, int otherRow);

  /** What a compact copy of the first rows would take. */
  public long bytes(int rows) {
    return (long) Long.BYTES * rows;
  }

  abstract Object box(int row);

  final boolean @Nullable [] gatherNulls(int[] rows, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] gathered = new boolean[count];
    boolean any = false;
    for (int i = 0; i < count; i++) {
      gathered[i] = nulls[rows[i]];
      any |= gathered[i];
    }
    return any ? gathered : null;
  }

  static long[] gatherLongs(long[] values, int[] rows, int count) {
    long[] gathered = new long[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return gathered;
  }
}
