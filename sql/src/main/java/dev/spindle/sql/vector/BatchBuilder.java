package dev.spindle.sql.vector;

import dev.spindle.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies rows into a new batch, which keeps none of their old batches alive. For one thread. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private int size;

  public BatchBuilder(List<Type> types, int capacity) {
    columns =
        types.stream()
            .map(type -> VectorBuilder.of(type.layout(), capacity))
            .toArray(VectorBuilder[]::new);
  }

  public int size() {
    return size;
  }

  /** For adding a row value by value. Call {@link #endRow} when each column has one. */
  public VectorBuilder column(int index) {
    return columns[index];
  }

  public void endRow() {
    size++;
  }

  /** Adds a row of boxed values. */
  public void addRow(@Nullable Object... values) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].add(values[index]);
    }
    size++;
  }

  /** Adds the rows that {@code rows} names from {@code from} up to {@code to}. */
  public void addRows(Batch source, int[] rows, int from, int to) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].addRows(source.column(index), rows, from, to);
    }
    size += to - from;
  }

  public void addAll(Batch source) {
    addRows(source, Rows.first(source.size()), 0, source.size());
  }

  /** Whether the batch has reached the rows or bytes at which it should be handed on. */
  public boolean isFull() {
    return size >= Batch.rowsFor(columns.length)
        || (size > 0 && bytes() >= Batch.BYTES + (long) Long.BYTES * Batch.ROWS * columns.length);
  }

  /** What the builder has allocated. */
  public long bytes() {
    long total = 0;
    for (VectorBuilder column : columns) {
      total += column.bytes();
    }
    return total;
  }

  /** A view of the rows so far, which adding more leaves as it is. */
  public Batch build() {
    return Batch.of(Arrays.stream(columns).map(VectorBuilder::build).toList(), size);
  }
}
