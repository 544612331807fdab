package dev.spindle.sql.vector;

import dev.spindle.core.codec.Words;
import dev.spindle.sql.type.Layout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values of {@link Layout#BYTES}, each a range of one array. Ranges may overlap and lie in any
 * order, so that a substring, or a dictionary's entry, is not copied.
 */
public final class BytesVector extends Vector {
  private final byte[] data;
  private final int[] starts;
  private final int[] lengths;

  public BytesVector(byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls) {
    super(nulls);
    this.data = data;
    this.starts = starts;
    this.lengths = lengths;
  }

  public byte[] data() {
    return data;
  }

  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  public boolean equalsAt(int row, BytesVector other, int otherRow) {
    int length = lengths[row];
    if (length != other.lengths[otherRow]) {
      return false;
    }
    int start = starts[row];
    int otherStart = other.starts[otherRow];
    return length <= Long.BYTES
        ? Words.getPartial(data, start, length) == Words.getPartial(other.data, otherStart, length)
        : Arrays.equals(data, start, start + length, other.data, otherStart, otherStart + length);
  }

  public String text(int row) {
    return new String(data, starts[row], lengths[row], StandardCharsets.UTF_8);
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public BytesVector gather(int[] rows, int count) {
    int[] gatheredStarts = new int[count];
    int[] gatheredLengths = new int[count];
    for (int i = 0; i < count; i++) {
      gatheredStarts[i] = starts[rows[i]];
      gatheredLengths[i] = lengths[rows[i]];
    }
    return new BytesVector(data, gatheredStarts, gatheredLengths, gatherNulls(rows, count));
  }

  @Override
  public BytesVector withNulls(boolean @Nullable [] marks) {
    return new BytesVector(data, starts, lengths, marks);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    BytesVector that = (BytesVector) other;
    int start = starts[row];
    int otherStart = that.starts[otherRow];
    return Arrays.compareUnsigned(
        data,
        start,
        start + lengths[row],
        that.data,
        otherStart,
        otherStart + that.lengths[otherRow]);
  }

  @Override
  public long bytes(int rows) {
    long total = super.bytes(rows);
    for (int row = 0; row < rows; row++) {
      total += lengths[row];
    }
    return total;
  }

  @Override
  Object box(int row) {
    return Arrays.copyOfRange(data, starts[row], starts[row] + lengths[row]);
  }
}
