package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import org.jspecify.annotations.Nullable;

/** Values of {@link Layout#DOUBLE}. */
public final class DoubleVector extends Vector {
  private final double[] values;

  public DoubleVector(double[] values, boolean @Nullable [] nulls) {
    super(nulls);
    this.values = values;
  }

  /**
   * A number that orders as SQL orders doubles, and is the same for doubles that SQL finds equal.
   */
  public static long ordinal(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  /** The {@link #ordinal} of each of the first rows. */
  public long[] ordinals(int rows) {
    long[] ordinals = new long[rows];
    for (int row = 0; row < rows; row++) {
      ordinals[row] = ordinal(values[row]);
    }
    return ordinals;
  }

  public double[] values() {
    return values;
  }

  @Override
  public Layout layout() {
    return Layout.DOUBLE;
  }

  @Override
  public DoubleVector gather(int[] rows, int count) {
    double[] gathered = new double[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = values[rows[i]];
    }
    return new DoubleVector(gathered, gatherNulls(rows, count));
  }

  @Override
  public DoubleVector withNulls(boolean @Nullable [] marks) {
    return new DoubleVector(values, marks);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    return Long.compare(ordinal(values[row]), ordinal(((DoubleVector) other).values[otherRow]));
  }

  @Override
  Object box(int row) {
    return values[row];
  }
}
