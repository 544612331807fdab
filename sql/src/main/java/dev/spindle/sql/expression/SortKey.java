package dev.spindle.sql.expression;

import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;

/** One term of an ordering. */
public record SortKey(Expression expression, boolean ascending, boolean nullsFirst)
    implements Serializable {
  public static SortKey ascending(Expression expression) {
    return new SortKey(expression, true, true);
  }

  public static List<Expression> expressions(List<SortKey> keys) {
    return keys.stream().map(SortKey::expression).toList();
  }

  public SortKey on(Expression other) {
    return new SortKey(other, ascending, nullsFirst);
  }

  /** Orders two of the key's values, which may be null. */
  public int compare(Vector values, int row, Vector others, int otherRow) {
    if (values.isNull(row) || others.isNull(otherRow)) {
      int nullsLast = Boolean.compare(values.isNull(row), others.isNull(otherRow));
      return nullsFirst ? -nullsLast : nullsLast;
    }
    return ascending
        ? values.compare(row, others, otherRow)
        : others.compare(otherRow, values, row);
  }

  public String describe(IntFunction<String> columnName) {
    return expression.describe(columnName)
        + (ascending ? "" : " desc")
        + (nullsFirst == ascending ? "" : nullsFirst ? " nulls first" : " nulls last");
  }
}
