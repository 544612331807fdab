package dev.spindle.sql.vector;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.type.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Batches as bytes, for shuffles, spills, caches and results. The format never outlives an
 * application.
 *
 * <pre>
 * batch   | rows | width | where each column starts | columns
 * column  | layout | has nulls | one byte for each row, if so | values
 * numbers | smallest | bytes for each | each one's distance from the smallest
 * </pre>
 */
public final class BatchCodec {
  private static final Layout[] LAYOUTS = Layout.values();
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private BatchCodec() {}

  public static byte[] encode(Batch batch) {
    ByteOutput out = new ByteOutput(HEADER_BYTES + batch.width() * (32 + 4 * batch.size()));
    out.writeInt(batch.size());
    out.writeInt(batch.width());
    out.claim((long) Integer.BYTES * batch.width());
    for (int index = 0; index < batch.width(); index++) {
      Words.putInt(out.array(), HEADER_BYTES + Integer.BYTES * index, out.size());
      writeColumn(batch.column(index), batch.size(), out);
    }
    // Room for numbers to be read a whole word at a time.
    out.writeLong(0);
    return out.toByteArray();
  }

  /** Decodes each column when it is asked for. */
  public static Batch decode(byte[] bytes) {
    int rows = Words.getInt(bytes, 0);
    return Batch.lazy(
        Words.getInt(bytes, Integer.BYTES),
        rows,
        index ->
            readColumn(
                new ByteInput()
                    .moveTo(bytes, Words.getInt(bytes, HEADER_BYTES + Integer.BYTES * index)),
                rows));
  }

  private static void writeColumn(Vector column, int rows, ByteOutput out) {
    out.writeByte(Arrays.asList(LAYOUTS).indexOf(column.layout()));
    boolean hasNulls = writeNulls(column, rows, out);
    if (column instanceof LongVector longs) {
      writeNumbers(
          hasNulls ? zeroUnderNulls(longs.values(), column, rows) : longs.values(), rows, out);
    } else if (column instanceof DoubleVector doubles) {
      int start = out.claim((long) Long.BYTES * rows);
      for (int row = 0; row < rows; row++) {
        Words.putLong(
            out.array(),
            start + Long.BYTES * row,
            column.isNull(row) ? 0 : Double.doubleToRawLongBits(doubles.values()[row]));
      }
    } else if (column instanceof BytesVector bytes) {
      writeBytes(bytes, rows, out);
    } else if (column instanceof WideVector wide && wide.large() == null) {
      out.writeByte(0);
      writeNumbers(zeroUnderNulls(wide.small(), column, rows), rows, out);
    } else {
      out.writeByte(1);
      for (int row = 0; row < rows; row++) {
        Values.write(column.get(row), out);
      }
    }
  }

  private static Vector readColumn(ByteInput in, int rows) {
    Layout layout = LAYOUTS[in.readByte()];
    boolean[] nulls = readNulls(in, rows);
    return switch (layout) {
      case LONG -> new LongVector(readNumbers(in, rows), nulls);
      case DOUBLE -> {
        double[] values = new double[rows];
        for (int row = 0; row < rows; row++) {
          values[row] =
              Double.longBitsToDouble(Words.getLong(in.array(), in.position() + Long.BYTES * row));
        }
        yield new DoubleVector(values, nulls);
      }
      case BYTES -> readBytes(in, rows, nulls);
      case WIDE, NESTED ->
          in.readByte() == 0
              ? new WideVector(readNumbers(in, rows), null, nulls)
              : readBoxed(layout, in, rows);
    };
  }

  private static boolean writeNulls(Vector column, int rows, ByteOutput out) {
    boolean[] nulls = column.nulls();
    boolean any = false;
    for (int row = 0; nulls != null && !any && row < rows; row++) {
      any = nulls[row];
    }
    out.writeByte(any ? 1 : 0);
    if (any) {
      int start = out.claim(rows);
      for (int row = 0; row < rows; row++) {
        out.array()[start + row] = (byte) (column.isNull(row) ? 1 : 0);
      }
    }
    return any;
  }

  private static boolean @Nullable [] readNulls(ByteInput in, int rows) {
    if (in.readByte() == 0) {
      return null;
    }
    boolean[] nulls = new boolean[rows];
    int start = in.skip(rows);
    for (int row = 0; row < rows; row++) {
      nulls[row] = in.array()[start + row] != 0;
    }
    return nulls;
  }

  /**
   * What lies under a null must not reach the bytes, whose checksum tells whether a rerun differs.
   */
  private static long[] zeroUnderNulls(long[] values, Vector column, int rows) {
    long[] cleaned = new long[rows];
    for (int row = 0; row < rows; row++) {
      cleaned[row] = column.isNull(row) ? 0 : values[row];
    }
    return cleaned;
  }

  private static void writeNumbers(long[] values, int rows, ByteOutput out) {
    long smallest = Long.MAX_VALUE;
    long largest = Long.MIN_VALUE;
    for (int row = 0; row < rows; row++) {
      smallest = Math.min(smallest, values[row]);
      largest = Math.max(largest, values[row]);
    }
    int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(largest - smallest)) / Byte.SIZE;
    out.writeLong(smallest);
    out.writeByte(width);
    int start = out.claim((long) width * rows + Long.BYTES);
    byte[] bytes = out.array();
    for (int row = 0; row < rows; row++) {
      Words.putLong(bytes, start + width * row, values[row] - smallest);
    }
    out.truncate(start + width * rows);
  }

  private static long[] readNumbers(ByteInput in, int rows) {
    long smallest = in.readLong();
    int width = in.readByte();
    long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    int start = in.skip(width * rows);
    byte[] bytes = in.array();
    long[] values = new long[rows];
    for (int row = 0; row < rows; row++) {
      values[row] = smallest + (Words.getLong(bytes, start + width * row) & mask);
    }
    return values;
  }

  private static void writeBytes(BytesVector column, int rows, ByteOutput out) {
    long[] lengths = new long[rows];
    long total = 0;
    for (int row = 0; row < rows; row++) {
      lengths[row] = column.isNull(row) ? 0 : column.lengths()[row];
      total += lengths[row];
    }
    writeNumbers(lengths, rows, out);
    int position = out.claim(total);
    for (int row = 0; row < rows; row++) {
      System.arraycopy(
          column.data(), column.starts()[row], out.array(), position, (int) lengths[row]);
      position += (int) lengths[row];
    }
  }

  private static BytesVector readBytes(ByteInput in, int rows, boolean @Nullable [] nulls) {
    long[] read = readNumbers(in, rows);
    int[] starts = new int[rows];
    int[] lengths = new int[rows];
    int position = in.position();
    for (int row = 0; row < rows; row++) {
      starts[row] = position;
      lengths[row] = (int) read[row];
      position += lengths[row];
    }
    return new BytesVector(in.array(), starts, lengths, nulls);
  }

  private static Vector readBoxed(Layout layout, ByteInput in, int rows) {
    VectorBuilder builder = VectorBuilder.of(layout, rows);
    for (int row = 0; row < rows; row++) {
      builder.add(Values.read(in));
    }
    return builder.build();
  }
}
