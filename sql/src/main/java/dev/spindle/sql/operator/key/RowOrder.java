package dev.spindle.sql.operator.key;

import dev.spindle.core.codec.Words;
import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.shuffle.RadixSort;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.WideVector;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of row numbers. It sorts by a word of the first key, and then each run of ties by
 * the next word of that key or by the next key.
 */
public final class RowOrder {
  /** What sorting takes for each row, beside the row. */
  public static final int BYTES_PER_ROW = 4 * Long.BYTES + Integer.BYTES;

  private static final int FEW_ROWS = 8;
  private static final int NULLS = -1;
  private static final int BYTES_PER_WORD = 7;
  private static final int MAX_DEPTH = 20 * BYTES_PER_WORD;

  private final List<SortKey> keys;
  private final Batch values;
  private final long[] words;
  private final long[] rows;
  private final RadixSort radix;

  private RowOrder(List<SortKey> keys, Batch values, MemoryLease arrays) {
    this.keys = keys;
    this.values = values;
    this.words = arrays.newLongs(values.size());
    this.rows = arrays.newLongs(words.length);
    this.radix = new RadixSort(words, rows, arrays);
  }

  /** The batch has a column for each key. The caller has reserved the memory. */
  public static int[] sort(List<SortKey> keys, Batch values, RunningTask task) {
    try (MemoryLease arrays = task.memory().lease("sort arrays")) {
      RowOrder order = new RowOrder(keys, values, arrays);
      for (int row = 0; row < values.size(); row++) {
        order.rows[row] = row;
      }
      order.sort(0, values.size(), 0, NULLS);
      int[] sorted = new int[values.size()];
      Arrays.setAll(sorted, index -> (int) order.rows[index]);
      return sorted;
    }
  }

  /** Orders two rows of batches that have a column for each key. */
  public static int compare(List<SortKey> keys, Batch values, int row, Batch others, int otherRow) {
    for (int key = 0; key < keys.size(); key++) {
      int order = keys.get(key).compare(values.column(key), row, others.column(key), otherRow);
      if (order != 0) {
        return order;
      }
    }
    return 0;
  }

  /** How many of some sorted rows come before another row, or with {@code orEqual} not after it. */
  public static int countBefore(
      List<SortKey> keys, Batch sorted, Batch others, int otherRow, boolean orEqual) {
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(keys, sorted, middle, others, otherRow) < (orEqual ? 1 : 0)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The depth is {@link #NULLS}, or else how many bytes of the key are known to be equal. */
  private void sort(int from, int to, int key, int depth) {
    if (to - from < 2 || key == keys.size()) {
      return;
    }
    Vector column = values.column(key);
    boolean hasWords =
        column.layout() != Layout.NESTED
            && !(column instanceof WideVector wide && wide.large() != null);
    if (to - from <= FEW_ROWS || !hasWords || depth > MAX_DEPTH) {
      sortByComparing(from, to);
    } else if (depth == NULLS && column.nulls() == null) {
      sort(from, to, key, 0);
    } else {
      fillWords(from, to, keys.get(key), column, depth);
      radix.sort(from, to);
      sortTies(from, to, key, depth);
    }
  }

  private void sortTies(int from, int to, int key, int depth) {
    Vector column = values.column(key);
    int start = from;
    while (start < to) {
      int end = start + 1;
      while (end < to && words[end] == words[start]) {
        end++;
      }
      if (end - start > 1) {
        int row = (int) rows[start];
        if (depth == NULLS && !column.isNull(row)) {
          sort(start, end, key, 0);
        } else if (depth != NULLS
            && column instanceof BytesVector bytes
            && bytes.lengths()[row] > depth + BYTES_PER_WORD) {
          sort(start, end, key, depth + BYTES_PER_WORD);
        } else {
          sort(start, end, key + 1, NULLS);
        }
      }
      start = end;
    }
  }

  private void fillWords(int from, int to, SortKey key, Vector column, int depth) {
    long flip = key.ascending() ? 0 : -1;
    for (int index = from; index < to; index++) {
      int row = (int) rows[index];
      if (depth == NULLS) {
        words[index] = column.isNull(row) == key.nullsFirst() ? 0 : 1;
      } else {
        words[index] = word(column, row, depth) ^ flip;
      }
    }
  }

  /** Orders as unsigned. Seven bytes of a string are followed by how many remain, up to eight. */
  private static long word(Vector column, int row, int depth) {
    if (column instanceof LongVector longs) {
      return longs.values()[row] ^ Long.MIN_VALUE;
    } else if (column instanceof DoubleVector doubles) {
      return DoubleVector.ordinal(doubles.values()[row]) ^ Long.MIN_VALUE;
    } else if (column instanceof WideVector wide) {
      return wide.small()[row] ^ Long.MIN_VALUE;
    }
    BytesVector bytes = (BytesVector) column;
    int remaining = bytes.lengths()[row] - depth;
    long head =
        Words.getPartial(
            bytes.data(), bytes.starts()[row] + depth, Math.min(remaining, BYTES_PER_WORD));
    return Long.reverseBytes(head) | Math.min(remaining, BYTES_PER_WORD + 1);
  }

  private void sortByComparing(int from, int to) {
    if (to - from > FEW_ROWS) {
      Long[] boxed = Arrays.stream(rows, from, to).boxed().toArray(Long[]::new);
      Arrays.sort(
          boxed,
          (first, second) -> compare(keys, values, first.intValue(), values, second.intValue()));
      for (int index = from; index < to; index++) {
        rows[index] = boxed[index - from];
      }
      return;
    }
    for (int index = from + 1; index < to; index++) {
      long row = rows[index];
      int hole = index;
      for (;
          hole > from && compare(keys, values, (int) rows[hole - 1], values, (int) row) > 0;
          hole--) {
        rows[hole] = rows[hole - 1];
      }
      rows[hole] = row;
    }
  }
}
