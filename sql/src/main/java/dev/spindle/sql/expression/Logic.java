package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Three-valued logic on boolean expressions. An operand is evaluated only on the rows that those
 * before it leave open, so {@code n <> 0 and x / n > 1} never fails.
 */
public final class Logic {
  public static final String AND = "and";
  public static final String OR = "or";
  public static final String NOT = "not";
  public static final String IS_NULL = "isnull";
  public static final String IS_NOT_NULL = "isnotnull";

  private Logic() {}

  public static Expression and(List<? extends Expression> operands) {
    return junction(AND, operands, 0);
  }

  public static Expression or(List<? extends Expression> operands) {
    return junction(OR, operands, 1);
  }

  public static Expression not(Expression operand) {
    return new Call(
        NOT,
        List.of(operand),
        Type.BOOLEAN,
        operand.nullable(),
        (arguments, batch) -> {
          LongVector input = (LongVector) arguments.get(0).evaluate(batch);
          long[] values = new long[batch.size()];
          for (int row = 0; row < values.length; row++) {
            values[row] = input.values()[row] ^ 1;
          }
          return new LongVector(values, input.nulls());
        });
  }

  public static Expression isNull(Expression operand) {
    return nullTest(IS_NULL, operand, true);
  }

  public static Expression isNotNull(Expression operand) {
    return nullTest(IS_NOT_NULL, operand, false);
  }

  /** The conditions that must all hold for this one to, in their order. */
  public static List<Expression> conjuncts(Expression condition) {
    return operands(AND, condition, Literal.TRUE);
  }

  /** The conditions of which one must hold for this one to, in their order. */
  public static List<Expression> disjuncts(Expression condition) {
    return operands(OR, condition, Literal.FALSE);
  }

  private static List<Expression> operands(String junction, Expression condition, Literal neutral) {
    if (condition instanceof Call call && call.name().equals(junction)) {
      return call.arguments().stream()
          .flatMap(part -> operands(junction, part, neutral).stream())
          .toList();
    }
    return condition.equals(neutral) ? List.of() : List.of(condition);
  }

  private static Expression nullTest(String name, Expression operand, boolean wantsNull) {
    return new Call(
        name,
        List.of(operand),
        Type.BOOLEAN,
        false,
        (arguments, batch) -> {
          Vector input = arguments.get(0).evaluate(batch);
          long[] values = new long[batch.size()];
          for (int row = 0; row < values.length; row++) {
            values[row] = input.isNull(row) == wantsNull ? 1 : 0;
          }
          return new LongVector(values, null);
        });
  }

  private static Expression junction(String name, List<? extends Expression> given, long decisive) {
    Literal neutral = decisive == 0 ? Literal.TRUE : Literal.FALSE;
    List<Expression> flat =
        given.stream().flatMap(part -> operands(name, part, neutral).stream()).toList();
    if (flat.size() <= 1) {
      return flat.isEmpty() ? neutral : flat.get(0);
    }
    return new Call(
        name,
        flat,
        Type.BOOLEAN,
        flat.stream().anyMatch(Expression::nullable),
        (operands, batch) -> decide(operands, batch, decisive));
  }

  private static Vector decide(List<Expression> operands, Batch batch, long decisive) {
    long[] values = new long[batch.size()];
    Arrays.fill(values, decisive);
    boolean[] metNull = null;
    int[] open = Rows.first(batch.size());
    int openCount = batch.size();
    for (int operand = 0; operand < operands.size() && openCount > 0; operand++) {
      LongVector result =
          (LongVector)
              operands
                  .get(operand)
                  .evaluate(openCount == batch.size() ? batch : batch.select(open, openCount));
      int[] stillOpen = new int[openCount];
      int count = 0;
      for (int i = 0; i < openCount; i++) {
        stillOpen[count] = open[i];
        if (result.isNull(i)) {
          metNull = metNull == null ? new boolean[batch.size()] : metNull;
          metNull[open[i]] = true;
          count++;
        } else {
          count += (int) (result.values()[i] ^ decisive);
        }
      }
      open = stillOpen;
      openCount = count;
    }
    boolean[] nulls = metNull == null ? null : new boolean[batch.size()];
    for (int i = 0; i < openCount; i++) {
      values[open[i]] = decisive ^ 1;
      if (nulls != null && metNull != null) {
        nulls[open[i]] = metNull[open[i]];
      }
    }
    return new LongVector(values, nulls);
  }
}
