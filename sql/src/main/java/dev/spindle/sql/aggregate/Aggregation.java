package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function. Equal calls compute the same.
 *
 * @param name with any constants that the function has taken in
 * @param filter which rows count, or null for all
 */
public record Aggregation(
    String name,
    AggregateFunction function,
    List<Expression> arguments,
    boolean distinct,
    @Nullable Expression filter)
    implements Serializable {

  public Type type() {
    return function.type();
  }

  public boolean nullable() {
    return function.ofNoRows().nullable();
  }

  public Aggregation over(List<Expression> newArguments, @Nullable Expression newFilter) {
    return new Aggregation(name, function, newArguments, false, newFilter);
  }

  public String describe(IntFunction<String> columnName) {
    return name
        + arguments.stream()
            .map(argument -> argument.describe(columnName))
            .collect(Collectors.joining(", ", "(", ")"))
        + (filter == null ? "" : " where " + filter.describe(columnName));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Aggregation that
        && name.equals(that.name)
        && arguments.equals(that.arguments)
        && distinct == that.distinct
        && Objects.equals(filter, that.filter);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, arguments, distinct, filter);
  }
}
