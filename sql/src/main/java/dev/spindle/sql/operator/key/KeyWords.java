package dev.spindle.sql.operator.key;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Values;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.WideVector;
import org.jspecify.annotations.Nullable;

/**
 * Turns each value of one key column into one word, equal exactly for equal values.
 *
 * <pre>
 * a number                 | itself, unless it begins with the mark
 * up to 7 bytes            | 8 bits: length | 56 bits: the bytes
 * null, and anything else  | 16 bits: mark  | 48 bits: 0 for null, else 2 + its interned number
 * </pre>
 */
final class KeyWords {
  private static final long MARK = 0x8001;
  private static final int MARK_SHIFT = 48;
  private static final long NULL = MARK << MARK_SHIFT;
  private static final long FIRST_INTERNED = NULL + 2;

  private final Interner interner = new Interner();

  /** Without {@code add}, a value that was never added gets a word that no added one has. */
  long[] of(Vector column, int rows, boolean add) {
    if (column instanceof BytesVector bytes) {
      return ofBytes(bytes, rows, add);
    }
    long[] numbers = numbers(column, rows);
    if (numbers != null && column.nulls() == null && !anyMarked(numbers, rows)) {
      return numbers;
    }
    long[] words = new long[rows];
    ByteOutput encoded = new ByteOutput(0);
    for (int row = 0; row < rows; row++) {
      if (column.isNull(row)) {
        words[row] = NULL;
      } else if (numbers != null
          && numbers[row] >>> MARK_SHIFT != MARK
          && (!(column instanceof WideVector wide) || wide.isSmall(row))) {
        words[row] = numbers[row];
      } else {
        encoded.truncate(0);
        Values.writeKey(column.get(row), encoded);
        words[row] = FIRST_INTERNED + interner.number(encoded.array(), 0, encoded.size(), add);
      }
    }
    return words;
  }

  long bytes() {
    return interner.bytes();
  }

  private static long @Nullable [] numbers(Vector column, int rows) {
    if (column instanceof LongVector longs) {
      return longs.values();
    } else if (column instanceof DoubleVector doubles) {
      return doubles.ordinals(rows);
    } else if (column instanceof WideVector wide) {
      long[] numbers = wide.large() == null ? wide.small() : new long[rows];
      for (int row = 0; wide.large() != null && row < rows; row++) {
        numbers[row] = wide.isSmall(row) ? wide.small()[row] : NULL;
      }
      return numbers;
    }
    return null;
  }

  private static boolean anyMarked(long[] numbers, int rows) {
    long marked = 0;
    for (int row = 0; row < rows; row++) {
      marked |= ((numbers[row] >>> MARK_SHIFT) ^ MARK) - 1;
    }
    return marked < 0;
  }

  private long[] ofBytes(BytesVector column, int rows, boolean add) {
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] lengths = column.lengths();
    long[] words = new long[rows];
    for (int row = 0; row < rows; row++) {
      int length = lengths[row];
      if (column.isNull(row)) {
        words[row] = NULL;
      } else if (length < Long.BYTES) {
        words[row] = (long) length << 56 | Words.getPartial(data, starts[row], length);
      } else {
        words[row] = FIRST_INTERNED + interner.number(data, starts[row], length, add);
      }
    }
    return words;
  }
}
