package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A column of the input. */
public record ColumnRef(int index, Type type, boolean nullable) implements Expression {
  public ColumnRef(int index, Type type) {
    this(index, type, true);
  }

  /** One reference for each column of an input with these types. */
  public static List<Expression> all(List<Type> types) {
    return IntStream.range(0, types.size())
        .<Expression>mapToObj(index -> new ColumnRef(index, types.get(index)))
        .toList();
  }

  @Override
  public Vector evaluate(Batch batch) {
    return batch.column(index);
  }

  @Override
  public Expression replaceColumns(Function<ColumnRef, Expression> replacement) {
    return replacement.apply(this);
  }

  @Override
  public String describe(IntFunction<String> columnName) {
    return columnName.apply(index);
  }

  @Override
  public String toString() {
    return "$" + index;
  }
}
