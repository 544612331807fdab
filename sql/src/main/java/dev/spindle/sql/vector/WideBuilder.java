package dev.spindle.sql.vector;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link WideVector}. */
public final class WideBuilder extends VectorBuilder {
  private long[] small;
  private @Nullable BigInteger @Nullable [] large;

  public WideBuilder(int capacity) {
    super(capacity);
    small = new long[capacity];
  }

  public void addLong(long unscaled) {
    int row = claim(1);
    small[row] = unscaled;
  }

  public void addUnscaled(BigInteger unscaled) {
    set(claim(1), unscaled);
  }

  @Override
  public WideVector build() {
    return new WideVector(small, large, nulls());
  }

  @Override
  public long bytes() {
    return super.bytes() + (large == null ? 0 : (long) Values.BIG_INTEGER_BYTES * size());
  }

  @Override
  void addBoxed(Object value) {
    addUnscaled((BigInteger) value);
  }

  @Override
  void copy(Vector source, int[] rows, int from, int to, int target) {
    WideVector copied = (WideVector) source;
    for (int i = from; i < to; i++) {
      if (copied.isSmall(rows[i])) {
        small[target + i - from] = copied.small()[rows[i]];
      } else {
        set(target + i - from, copied.unscaled(rows[i]));
      }
    }
  }

  @Override
  void resize(int rows) {
    small = Arrays.copyOf(small, rows);
    large = large == null ? null : Arrays.copyOf(large, rows);
  }

  private void set(int row, BigInteger unscaled) {
    if (unscaled.bitLength() < Long.SIZE) {
      small[row] = unscaled.longValue();
      return;
    }
    if (large == null) {
      large = new BigInteger[small.length];
    }
    large[row] = unscaled;
  }
}
