package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, or null, for each group. Numbers lie unboxed. */
final class Slots {
  private final Layout layout;
  private final boolean unboxed;
  private boolean[] present = new boolean[0];
  private long[] words = new long[0];
  private @Nullable Object[] objects = new Object[0];
  private long objectBytes;

  Slots(Type type) {
    layout = type.layout();
    unboxed = layout == Layout.LONG || layout == Layout.DOUBLE;
  }

  void resize(int capacity) {
    present = Arrays.copyOf(present, capacity);
    if (unboxed) {
      words = Arrays.copyOf(words, capacity);
    } else {
      objects = Arrays.copyOf(objects, capacity);
    }
  }

  boolean isNull(int group) {
    return !present[group];
  }

  void set(int group, Vector values, int row) {
    present[group] = !values.isNull(row);
    if (values instanceof LongVector longs) {
      words[group] = longs.values()[row];
    } else if (values instanceof DoubleVector doubles) {
      words[group] = Double.doubleToRawLongBits(doubles.values()[row]);
    } else {
      objectBytes -= Values.bytes(objects[group]);
      objects[group] = values.get(row);
      objectBytes += Values.bytes(objects[group]);
    }
  }

  /** Orders a row's value against a group's. Neither is null. */
  int compare(Vector values, int row, int group) {
    if (values instanceof LongVector longs) {
      return Long.compare(longs.values()[row], words[group]);
    } else if (values instanceof DoubleVector doubles) {
      return Long.compare(
          DoubleVector.ordinal(doubles.values()[row]),
          DoubleVector.ordinal(Double.longBitsToDouble(words[group])));
    } else if (values instanceof BytesVector bytes && objects[group] instanceof byte[] held) {
      int start = bytes.starts()[row];
      return Arrays.compareUnsigned(
          bytes.data(), start, start + bytes.lengths()[row], held, 0, held.length);
    }
    return Values.compare(values.get(row), objects[group]);
  }

  void write(int group, VectorBuilder out) {
    if (!present[group]) {
      out.addNull();
    } else if (layout == Layout.LONG) {
      ((LongBuilder) out).addLong(words[group]);
    } else if (layout == Layout.DOUBLE) {
      ((DoubleBuilder) out).addDouble(Double.longBitsToDouble(words[group]));
    } else {
      out.add(objects[group]);
    }
  }

  long bytes() {
    return (1L + Long.BYTES) * present.length + objectBytes;
  }
}
