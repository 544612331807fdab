package dev.spindle.sql.vector;

/** Lists of row numbers. */
public final class Rows {
  private static final int[] SHARED = range(0, 2 * Batch.ROWS);

  private Rows() {}

  /** At least the numbers from 0 up to {@code count}, in an array that must not be changed. */
  public static int[] first(int count) {
    return count <= SHARED.length ? SHARED : range(0, count);
  }

  public static int[] range(int from, int to) {
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** The entries of {@code rows} at the first {@code count} positions. */
  public static int[] pick(int[] rows, int[] positions, int count) {
    int[] picked = new int[count];
    for (int i = 0; i < count; i++) {
      picked[i] = rows[positions[i]];
    }
    return picked;
  }

  /** Lists the rows where a boolean column is true, and returns how many there are. */
  public static int whereTrue(Vector condition, int count, int[] found) {
    long[] values = ((LongVector) condition).values();
    boolean[] nulls = condition.nulls();
    int size = 0;
    for (int row = 0; row < count; row++) {
      found[size] = row;
      size += nulls != null && nulls[row] ? 0 : (int) values[row] & 1;
    }
    return size;
  }
}
