package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * A resolved, typed expression over the columns of a batch. Equal expressions compute the same.
 * Each task evaluates a copy of its own.
 */
public sealed interface Expression extends Serializable permits ColumnRef, Literal, Call {
  Type type();

  /** What a schema shows. Evaluation never relies on it. */
  boolean nullable();

  Vector evaluate(Batch batch);

  default boolean deterministic() {
    return true;
  }

  /** The same expression with each column replaced. */
  Expression replaceColumns(Function<ColumnRef, Expression> replacement);

  /** The columns that it reads. */
  default BitSet columns() {
    BitSet found = new BitSet();
    var unused =
        replaceColumns(
            column -> {
              found.set(column.index());
              return column;
            });
    return found;
  }

  /** The same expression over a batch whose columns lie elsewhere. */
  default Expression moveColumns(IntUnaryOperator newIndex) {
    return replaceColumns(
        column ->
            new ColumnRef(newIndex.applyAsInt(column.index()), column.type(), column.nullable()));
  }

  /** As SQL would write it, given the names of the columns. */
  String describe(IntFunction<String> columnName);

  static List<Type> types(List<? extends Expression> expressions) {
    return expressions.stream().map(Expression::type).toList();
  }

  /** Evaluates all at once, so that none is skipped or runs after its task has moved on. */
  static Batch evaluateAll(List<? extends Expression> expressions, Batch batch) {
    List<Vector> columns = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      columns.add(expression.evaluate(batch));
    }
    return Batch.of(columns, batch.size());
  }
}
