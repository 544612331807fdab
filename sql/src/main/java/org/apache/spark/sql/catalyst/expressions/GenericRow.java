package org.apache.spark.sql.catalyst.expressions;

import dev.spindle.sql.encoder.RowValues;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A row on an array, which it does not copy. */
public class GenericRow implements Row {
  private static final long serialVersionUID = 1;

  private final @Nullable Object[] values;

  public GenericRow(@Nullable Object[] values) {
    this.values = values;
  }

  public GenericRow(int size) {
    this(new Object[size]);
  }

  public @Nullable Object[] values() {
    return values;
  }

  @Override
  public int length() {
    return values.length;
  }

  @Override
  public @Nullable Object get(int index) {
    return values[index];
  }

  @Override
  public GenericRow copy() {
    return this;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && RowValues.equal(this, row);
  }

  @Override
  public int hashCode() {
    return RowValues.hash(this);
  }

  @Override
  public String toString() {
    return mkString("[", ",", "]");
  }
}
