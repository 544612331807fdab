package dev.spindle.sql.vector;

import dev.spindle.sql.type.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies values into a new vector. For one thread. */
public abstract sealed class VectorBuilder
    permits LongBuilder, DoubleBuilder, BytesBuilder, WideBuilder, NestedBuilder {
  private boolean @Nullable [] nulls;
  private int capacity;
  private int size;

  VectorBuilder(int capacity) {
    this.capacity = capacity;
  }

  /** A builder grows past its first capacity as need be. */
  public static VectorBuilder of(Layout layout, int capacity) {
    return switch (layout) {
      case LONG -> new LongBuilder(capacity);
      case DOUBLE -> new DoubleBuilder(capacity);
      case BYTES -> new BytesBuilder(capacity);
      case WIDE -> new WideBuilder(capacity);
      case NESTED -> new NestedBuilder(capacity);
    };
  }

  public final int size() {
    return size;
  }

  /** Adds a boxed value, as {@link Layout} describes it, or null. */
  public final void add(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addBoxed(value);
    }
  }

  public final void addNull() {
    int row = claim(1);
    marks()[row] = true;
  }

  /** Adds the rows that {@code rows} names from {@code from} up to {@code to}. */
  public final void addRows(Vector source, int[] rows, int from, int to) {
    int first = claim(to - from);
    copy(source, rows, from, to, first);
    boolean[] sourceNulls = source.nulls();
    if (sourceNulls != null) {
      boolean[] marks = marks();
      for (int i = from; i < to; i++) {
        marks[first + i - from] = sourceNulls[rows[i]];
      }
    }
  }

  public final void addAll(Vector source, int count) {
    addRows(source, Rows.first(count), 0, count);
  }

  /** A view of the rows so far, which adding more leaves as it is. */
  public abstract Vector build();

  /** What the builder has allocated. */
  public long bytes() {
    return (long) capacity * (Long.BYTES + (nulls == null ? 0 : 1));
  }

  /** Makes room for more rows, and returns the first. Call it before reading an array's field. */
  final int claim(int count) {
    int first = size;
    size += count;
    if (size > capacity) {
      capacity = Math.max(size, capacity + capacity / 2 + 16);
      resize(capacity);
      nulls = nulls == null ? null : Arrays.copyOf(nulls, capacity);
    }
    return first;
  }

  final boolean @Nullable [] nulls() {
    return nulls;
  }

  abstract void addBoxed(Object value);

  abstract void copy(Vector source, int[] rows, int from, int to, int target);

  abstract void resize(int rows);

  private boolean[] marks() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }
}
