package dev.spindle.sql.expression;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Compares two values of one type, in the order of {@link Vector#compare}. */
public enum Comparison {
  EQUAL("=", 0b010),
  NOT_EQUAL("<>", 0b101),
  LESS("<", 0b001),
  LESS_OR_EQUAL("<=", 0b011),
  GREATER(">", 0b100),
  GREATER_OR_EQUAL(">=", 0b110);

  /** The name of the equality under which null equals null. */
  public static final String NULL_SAFE_EQUAL = "<=>";

  private final String symbol;

  /** One bit each for greater, equal and less. */
  private final int accepted;

  Comparison(String symbol, int accepted) {
    this.symbol = symbol;
    this.accepted = accepted;
  }

  /** The comparison that an expression is, if it is one. */
  public static Optional<Comparison> of(Expression expression) {
    return expression instanceof Call call
        ? Arrays.stream(values())
            .filter(comparison -> comparison.symbol.equals(call.name()))
            .findAny()
        : Optional.empty();
  }

  public static Expression nullSafeEqual(Expression left, Expression right) {
    return new Call(
        NULL_SAFE_EQUAL,
        List.of(left, right),
        Type.BOOLEAN,
        false,
        (arguments, batch) -> {
          Vector first = arguments.get(0).evaluate(batch);
          Vector second = arguments.get(1).evaluate(batch);
          long[] values = EQUAL.compare(first, second, batch.size());
          for (int row = 0; row < values.length; row++) {
            if (first.isNull(row) || second.isNull(row)) {
              values[row] = first.isNull(row) == second.isNull(row) ? 1 : 0;
            }
          }
          return new LongVector(values, null);
        });
  }

  public String symbol() {
    return symbol;
  }

  /** Whether it holds for two values that a comparator orders thus. */
  public boolean holds(int order) {
    return bit(Integer.signum(order)) == 1;
  }

  /** The comparison that holds for the operands in the other order. */
  public Comparison mirrored() {
    return switch (this) {
      case LESS -> GREATER;
      case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
      case GREATER -> LESS;
      case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      case EQUAL, NOT_EQUAL -> this;
    };
  }

  public Expression apply(Expression left, Expression right) {
    return new Call(
        symbol,
        List.of(left, right),
        Type.BOOLEAN,
        left.nullable() || right.nullable(),
        (arguments, batch) -> {
          Vector[] operands = Operands.evaluate(arguments, batch);
          Vector first = operands[0];
          Vector second = operands[1];
          return new LongVector(
              compare(first, second, batch.size()),
              Vector.eitherNull(first.nulls(), second.nulls(), batch.size()));
        });
  }

  private long bit(int sign) {
    return (accepted >> (sign + 1)) & 1;
  }

  private long[] compare(Vector first, Vector second, int rows) {
    if (first instanceof LongVector left && second instanceof LongVector right) {
      return compareLongs(left.values(), right.values(), rows);
    } else if (first instanceof DoubleVector left && second instanceof DoubleVector right) {
      return compareLongs(left.ordinals(rows), right.ordinals(rows), rows);
    } else if (first instanceof BytesVector left
        && second instanceof BytesVector right
        && mirrored() == this) {
      return matchBytes(left, right, rows);
    }
    long[] results = new long[rows];
    for (int row = 0; row < rows; row++) {
      results[row] = bit(Integer.signum(first.compare(row, second, row)));
    }
    return results;
  }

  /** Has no branch, since the outcome is often unpredictable. */
  private long[] compareLongs(long[] left, long[] right, int rows) {
    long less = bit(-1);
    long equal = bit(0);
    long greater = bit(1);
    long[] results = new long[rows];
    for (int row = 0; row < rows; row++) {
      long isLess = isLess(left[row], right[row]);
      long isGreater = isLess(right[row], left[row]);
      results[row] = (isLess & less) | (isGreater & greater) | (~(isLess | isGreater) & equal);
    }
    return results;
  }

  /** The sign of the difference, corrected for overflow. */
  private static long isLess(long left, long right) {
    long difference = left - right;
    return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
  }

  private long[] matchBytes(BytesVector left, BytesVector right, int rows) {
    long equal = bit(0);
    long[] results = new long[rows];
    for (int row = 0; row < rows; row++) {
      results[row] = left.equalsAt(row, right, row) ? equal : equal ^ 1;
    }
    return results;
  }
}
