package dev.spindle.sql.source.parquet;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;

/** Tells from a row group's statistics whether one of its rows may meet a condition. */
interface RowGroupFilter extends Serializable {
  boolean mayMatch(IntFunction<Bounds> columns);

  static RowGroupFilter of(Expression condition) {
    return of(condition, true);
  }

  /** Whether the condition may have this outcome, which null is not. */
  private static RowGroupFilter of(Expression condition, boolean outcome) {
    if (condition instanceof ColumnRef flag) {
      return compare(flag, Comparison.EQUAL, outcome ? Literal.TRUE : Literal.FALSE);
    }
    if (!(condition instanceof Call call)) {
      return unknown();
    }
    List<Expression> arguments = call.arguments();
    return switch (call.name()) {
      case Logic.NOT -> of(arguments.get(0), !outcome);
      case Logic.AND, Logic.OR ->
          junction(arguments, outcome, call.name().equals(Logic.AND) == outcome);
      case Logic.IS_NULL, Logic.IS_NOT_NULL ->
          nullTest(arguments.get(0), call.name().equals(Logic.IS_NULL) == outcome);
      case "in" ->
          junction(
              arguments.stream()
                  .skip(1)
                  .map(item -> Comparison.EQUAL.apply(arguments.get(0), item))
                  .toList(),
              outcome,
              !outcome);
      default ->
          Comparison.of(call)
              .map(
                  comparison ->
                      compare(
                          arguments.get(0),
                          outcome ? comparison : negated(comparison),
                          arguments.get(1)))
              .orElseGet(RowGroupFilter::unknown);
    };
  }

  private static RowGroupFilter junction(
      List<Expression> operands, boolean outcome, boolean needsAll) {
    List<RowGroupFilter> parts = operands.stream().map(operand -> of(operand, outcome)).toList();
    return needsAll
        ? columns -> parts.stream().allMatch(part -> part.mayMatch(columns))
        : columns -> parts.stream().anyMatch(part -> part.mayMatch(columns));
  }

  private static RowGroupFilter nullTest(Expression operand, boolean wantsNull) {
    if (!(operand instanceof ColumnRef column)) {
      return unknown();
    }
    return columns ->
        wantsNull
            ? columns.apply(column.index()).mayHaveNulls()
            : columns.apply(column.index()).mayHaveValues();
  }

  private static RowGroupFilter compare(Expression left, Comparison comparison, Expression right) {
    if (left instanceof Literal && right instanceof ColumnRef) {
      return compare(right, comparison.mirrored(), left);
    } else if (left instanceof ColumnRef column
        && right instanceof Literal constant
        && column.type().equals(constant.type())) {
      return columns -> columns.apply(column.index()).mayHold(comparison, constant.value());
    }
    return unknown();
  }

  private static Comparison negated(Comparison comparison) {
    return switch (comparison) {
      case EQUAL -> Comparison.NOT_EQUAL;
      case NOT_EQUAL -> Comparison.EQUAL;
      case LESS -> Comparison.GREATER_OR_EQUAL;
      case LESS_OR_EQUAL -> Comparison.GREATER;
      case GREATER -> Comparison.LESS_OR_EQUAL;
      case GREATER_OR_EQUAL -> Comparison.LESS;
    };
  }

  private static RowGroupFilter unknown() {
    return columns -> true;
  }
}
