package dev.spindle.sql.function.nested;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * An expression of variables, such as an array's element. It is resolved as any other expression
 * is, with a placeholder for each variable, and may also use the columns of its row.
 */
final class Lambda implements Serializable {

  /** Over the variables, and then what it captures. */
  private final Expression body;

  /** Appends to {@code captured} what the body needs from outside. */
  Lambda(String id, Expression resolved, List<Expression> captured) {
    List<Expression> own = new ArrayList<>();
    this.body = close(id, resolved, own);

    captured.addAll(own);
  }

  /** The first or second variable of the lambda with this id. */
  static Expression variable(String id, int position, Field field) {
    return new Call(name(id, position), List.of(), field.type(), field.nullable(), Lambda::unbound);
  }

  private static String name(String id, int position) {
    return "variable " + position + " of " + id;
  }

  private static Vector unbound(List<Expression> arguments, Batch batch) {
    throw new AnalysisFailure("A lambda's variable has no value here.");
  }

  private static Expression close(String id, Expression expression, List<Expression> captured) {
    if (expression instanceof Literal) {
      return expression;
    } else if (expression instanceof Call call) {
      int position = List.of(name(id, 0), name(id, 1)).indexOf(call.name());
      if (position >= 0) {
        return new ColumnRef(position, call.type(), call.nullable());
      } else if (!call.deterministic() || !call.arguments().isEmpty()) {
        return call.withArguments(
            call.arguments().stream().map(argument -> close(id, argument, captured)).toList());
      }
    }
    // A column, the current time, or the variable of a lambda around this one.
    if (!captured.contains(expression)) {
      captured.add(expression);
    }
    return new ColumnRef(
        2 + captured.indexOf(expression), expression.type(), expression.nullable());
  }

  /** Evaluates it for {@code count} pairs of values, each of which belongs to a row. */
  Vector apply(Vector first, Vector second, Batch captured, int[] owners, int count) {
    return body.evaluate(
        Batch.of(List.of(first, second), count).beside(captured.select(owners, count)));
  }
}
