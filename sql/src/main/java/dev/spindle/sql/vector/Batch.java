package dev.spindle.sql.vector;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Some rows, as columns. A column may be made only when it is first asked for, so rows that a
 * filter or a join drops cost nothing in the other columns. For one thread at a time, unless all
 * columns were given and nothing is evaluated on it.
 */
public final class Batch {
  /** The rows that a batch should hold. None depends on it for its answer. */
  public static final int ROWS = 4096;

  /** A batch of large values should end early, at about this size. */
  public static final int BYTES = 1 << 20;

  private static final int COLUMNS = 128;

  private final @Nullable Vector[] columns;
  private final int size;
  private final @Nullable IntFunction<Vector> maker;
  private @Nullable Map<Object, Vector> derived;

  private Batch(@Nullable Vector[] columns, int size, @Nullable IntFunction<Vector> maker) {
    this.columns = columns;
    this.size = size;
    this.maker = maker;
  }

  public static Batch of(List<? extends Vector> columns, int size) {
    return new Batch(columns.toArray(new Vector[0]), size, null);
  }

  /** Calls {@code maker} at most once for each column, at any later time. */
  public static Batch lazy(int width, int size, IntFunction<Vector> maker) {
    return new Batch(new Vector[width], size, maker);
  }

  /** The rows that a batch of so many columns should hold. */
  public static int rowsFor(int width) {
    return Math.max(1, ROWS / (1 + width / COLUMNS));
  }

  public int size() {
    return size;
  }

  public int width() {
    return columns.length;
  }

  public Vector column(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = requireNonNull(maker).apply(index);
      columns[index] = column;
    }
    return column;
  }

  /** Whether any of a row's values is null. */
  public boolean hasNull(int row) {
    for (int index = 0; index < columns.length; index++) {
      if (column(index).isNull(row)) {
        return true;
      }
    }
    return false;
  }

  public List<Vector> columns() {
    List<Vector> all = new ArrayList<>(columns.length);
    for (int index = 0; index < columns.length; index++) {
      all.add(column(index));
    }
    return all;
  }

  /** The first {@code count} of these rows. The array must not change afterwards. */
  public Batch select(int[] rows, int count) {
    if (maker instanceof Selection earlier) {
      // Gathering from the source skips the rows in between, in columns that nobody has asked for.
      return lazy(
          width(),
          count,
          new Selection(earlier.source, Rows.pick(earlier.rows, rows, count), count));
    }
    return lazy(width(), count, new Selection(this, rows, count));
  }

  public Batch slice(int from, int to) {
    return from == 0 ? lazy(width(), to, this::column) : select(Rows.range(from, to), to - from);
  }

  /** The rows where a boolean column is true. */
  public Batch where(Vector condition) {
    int[] rows = new int[size];
    int count = Rows.whereTrue(condition, size, rows);
    return count == size ? this : select(rows, count);
  }

  public Batch project(int... indexes) {
    return lazy(indexes.length, size, index -> column(indexes[index]));
  }

  /** These columns, and then those of another batch of as many rows. */
  public Batch beside(Batch right) {
    int width = width();
    return lazy(
        width + right.width(),
        size,
        index -> index < width ? column(index) : right.column(index - width));
  }

  /** Computes a column once for all callers whose keys are equal. */
  public Vector derive(Object key, Supplier<Vector> computation) {
    if (derived == null) {
      derived = new HashMap<>();
    }
    Vector column = derived.get(key);
    if (column == null) {
      column = computation.get();
      derived.put(key, column);
    }
    return column;
  }

  /** What the strings take that have been derived so far. */
  public long derivedTextBytes() {
    return derived == null
        ? 0
        : derived.values().stream()
            .filter(BytesVector.class::isInstance)
            .mapToLong(column -> column.bytes(size))
            .sum();
  }

  /** What a compact copy would take. */
  public long bytes() {
    return columns().stream().mapToLong(column -> column.bytes(size)).sum();
  }

  private static final class Selection implements IntFunction<Vector> {
    private final Batch source;
    private final int[] rows;
    private final int count;

    Selection(Batch source, int[] rows, int count) {
      this.source = source;
      this.rows = rows;
      this.count = count;
    }

    @Override
    public Vector apply(int index) {
      return source.column(index).gather(rows, count);
    }
  }
}
