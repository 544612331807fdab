package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Values of {@link Layout#WIDE}. Nearly all fit a long, so only the others are objects: a row's
 * value is in {@link #large} exactly when it does not fit.
 */
public final class WideVector extends Vector {
  private final long[] small;
  private final @Nullable BigInteger @Nullable [] large;

  public WideVector(
      long[] small, @Nullable BigInteger @Nullable [] large, boolean @Nullable [] nulls) {
    super(nulls);
    this.small = small;
    this.large = large;
  }

  public long[] small() {
    return small;
  }

  /** Null where all values are known to be small. */
  public @Nullable BigInteger @Nullable [] large() {
    return large;
  }

  public boolean isSmall(int row) {
    return large == null || large[row] == null;
  }

  public BigInteger unscaled(int row) {
    BigInteger found = large == null ? null : large[row];
    return found == null ? BigInteger.valueOf(small[row]) : found;
  }

  @Override
  public Layout layout() {
    return Layout.WIDE;
  }

  @Override
  public WideVector gather(int[] rows, int count) {
    @Nullable BigInteger[] gathered = null;
    if (large != null) {
      gathered = new BigInteger[count];
      for (int i = 0; i < count; i++) {
        gathered[i] = large[rows[i]];
      }
    }
    return new WideVector(gatherLongs(small, rows, count), gathered, gatherNulls(rows, count));
  }

  @Override
  public WideVector withNulls(boolean @Nullable [] marks) {
    return new WideVector(small, large, marks);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    WideVector that = (WideVector) other;
    return isSmall(row) && that.isSmall(otherRow)
        ? Long.compare(small[row], that.small[otherRow])
        : unscaled(row).compareTo(that.unscaled(otherRow));
  }

  @Override
  public long bytes(int rows) {
    return super.bytes(rows) + (large == null ? 0 : (long) Values.BIG_INTEGER_BYTES * rows);
  }

  @Override
  Object box(int row) {
    return unscaled(row);
  }
}
