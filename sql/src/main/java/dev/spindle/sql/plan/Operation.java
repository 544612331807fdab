package dev.spindle.sql.plan;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.window.WindowCall;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A step that passes on all columns of its input, and may add some. These are the steps whose order
 * or placement of rows matters, which Calcite's own nodes would let its rules change.
 */
public sealed interface Operation {
  default List<Field> added() {
    return List.of();
  }

  /** The same step with each of its expressions replaced. */
  default Operation map(UnaryOperator<Expression> replacement) {
    return this;
  }

  /** Whether a filter on these columns of its input can as well come before it. */
  default boolean letsFilterPass(BitSet columns) {
    return true;
  }

  /** Orders all rows, or with {@code global} false those of each partition. It is stable. */
  record Sort(List<SortKey> keys, boolean global) implements Operation {
    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new Sort(mapKeys(keys, replacement), global);
    }
  }

  /** Passes over some rows, and keeps at most {@code count} of the rest. */
  record Limit(long offset, long count) implements Operation {
    @Override
    public boolean letsFilterPass(BitSet columns) {
      return false;
    }
  }

  /** Adds a column for each call. */
  record Window(List<Expression> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
      implements Operation {
    @Override
    public List<Field> added() {
      return calls.stream().map(call -> new Field(call.name(), call.type(), true)).toList();
    }

    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new Window(
          mapAll(partitionBy, replacement),
          mapKeys(orderBy, replacement),
          calls.stream().map(call -> call.over(mapAll(call.arguments(), replacement))).toList());
    }

    @Override
    public boolean letsFilterPass(BitSet columns) {
      // Rows of one partition can differ in a double's sign of zero, which a filter could tell.
      return columns.stream()
          .allMatch(
              index ->
                  partitionBy.stream()
                      .anyMatch(
                          key ->
                              key instanceof ColumnRef column
                                  && column.index() == index
                                  && column.type().layout() != Layout.DOUBLE));
    }
  }

  /**
   * Repeats a row for each element of an array, which is the one added column or a struct of them.
   *
   * @param outer whether a row without elements is kept, with nulls
   */
  record Generate(Expression array, List<Field> added, boolean outer) implements Operation {
    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new Generate(replacement.apply(array), added, outer);
    }
  }

  /** Repeats each row once for each list of values of the added columns. */
  record Expand(List<List<Expression>> variants, List<Field> added) implements Operation {
    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new Expand(
          variants.stream().map(variant -> mapAll(variant, replacement)).toList(), added);
    }
  }

  /**
   * Spreads rows by their keys, or without keys evenly. A count of 0 is chosen by the data's size.
   */
  record Repartition(int count, List<Expression> keys) implements Operation {
    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new Repartition(count, mapAll(keys, replacement));
    }
  }

  /** Spreads rows by ranges of their keys. A count of 0 is chosen by the data's size. */
  record RepartitionByRange(int count, List<SortKey> keys) implements Operation {
    @Override
    public Operation map(UnaryOperator<Expression> replacement) {
      return new RepartitionByRange(count, mapKeys(keys, replacement));
    }
  }

  /** Joins neighbouring partitions until there are at most {@code count}. */
  record Coalesce(int count) implements Operation {}

  /** Asks that a join send these rows to every executor. */
  record Broadcast() implements Operation {}

  /**
   * Keeps all rewrites from crossing it, so that a nondeterministic call sees the rows as written.
   */
  record Barrier() implements Operation {
    @Override
    public boolean letsFilterPass(BitSet columns) {
      return false;
    }
  }

  private static List<Expression> mapAll(
      List<Expression> expressions, UnaryOperator<Expression> replacement) {
    return expressions.stream().map(replacement).toList();
  }

  private static List<SortKey> mapKeys(List<SortKey> keys, UnaryOperator<Expression> replacement) {
    return keys.stream().map(key -> key.on(replacement.apply(key.expression()))).toList();
  }
}
