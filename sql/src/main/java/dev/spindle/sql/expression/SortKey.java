package dev.spindle.sql.expression;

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

  public String describe(IntFunction<String> columnName) {
    return expression.describe(columnName)
        + (ascending ? "" : " desc")
        + (nullsFirst == ascending ? "" : nullsFirst ? " nulls first" : " nulls last");
  }
}
