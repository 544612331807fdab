package dev.spindle.sql.operator.join;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.operator.key.KeyIndex;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Rows;
import java.util.Arrays;
import java.util.Set;

/**
 * The built side's rows, chained by key in their order. Once sealed, any number of threads may read
 * it.
 */
public final class JoinTable {
  /** The most that the index and the chains take for each row. */
  public static final int OVERHEAD_PER_ROW = 48;

  static final int END = -1;

  private final JoinSpec.Side side;
  private final KeyIndex index;
  private final BatchBuilder builder;
  private Batch rows;
  private int size;

  /** Until the table is sealed, each row's key; and then the next row with that key. */
  private int[] next = new int[0];

  private int[] firstOfKey = new int[0];

  JoinTable(JoinSpec.Side side, int expectedRows) {
    this.side = side;
    this.index = new KeyIndex(side.keys().size());
    this.builder = new BatchBuilder(side.types(), expectedRows + 1);
    this.rows = builder.build();
  }

  void add(Batch batch) {
    if (next.length < size + batch.size()) {
      next = Arrays.copyOf(next, 2 * size + batch.size());
    }
    System.arraycopy(index.add(side.keysOf(batch)), 0, next, size, batch.size());
    builder.addAll(batch);
    size += batch.size();
  }

  /**
   * For an outer join, a row of nulls is put at {@link #size}, to pair with the rows that match
   * none.
   */
  JoinTable seal(JoinSpec spec) {
    firstOfKey = new int[index.size()];
    Arrays.fill(firstOfKey, END);
    for (int row = size - 1; row >= 0; row--) {
      int key = next[row];
      next[row] = firstOfKey[key];
      firstOfKey[key] = row;
    }
    if (spec.givesPairs() && spec.probe().keep() == JoinSpec.Keep.UNMATCHED) {
      builder.addRow(new Object[side.types().size()]);
    }
    rows = builder.build();
    return this;
  }

  int size() {
    return size;
  }

  long bytes() {
    return index.bytes() + builder.bytes() + 2L * Integer.BYTES * next.length;
  }

  Batch rows() {
    return rows;
  }

  Cursor<Batch> allRows() {
    return Streams.cut(builder.build(), builder.bytes(), Rows.first(size), 0, size);
  }

  /** The first row with each key, or {@link #END}. */
  int[] firstRows(Batch keys, Set<Integer> nullSafe) {
    int[] found = index.find(keys);
    // Where no key is repeated, keys and rows are numbered alike.
    for (int row = 0; index.size() < size && row < found.length; row++) {
      found[row] = found[row] == KeyIndex.ABSENT ? END : firstOfKey[found[row]];
    }
    for (int key = 0; key < keys.width(); key++) {
      boolean[] nulls = nullSafe.contains(key) ? null : keys.column(key).nulls();
      for (int row = 0; nulls != null && row < found.length; row++) {
        found[row] = nulls[row] ? END : found[row];
      }
    }
    return found;
  }

  int nextRow(int row) {
    return index.size() == size ? END : next[row];
  }
}
