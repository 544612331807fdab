package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Operands;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on decimals. A batch is computed in longs, unless one of its values overflows them.
 */
final class DecimalArithmetic implements Kernel {
  private final String operator;
  private final Type left;
  private final Type right;
  private final Type type;

  private DecimalArithmetic(String operator, Type left, Type right) {
    this.operator = operator;
    this.left = left;
    this.right = right;
    this.type = resultType(operator, left, right);
  }

  static Expression bind(Invocation call) {
    Type left = operandType(call.get(0), call.type(1));
    Type right = operandType(call.get(1), call.type(0));
    DecimalArithmetic kernel = new DecimalArithmetic(call.name(), left, right);
    return Arithmetic.operation(call.cast(0, left).cast(1, right), kernel.type, kernel);
  }

  /** An integer constant counts only for the digits that it has. */
  private static Type operandType(Expression operand, Type other) {
    Type type = operand.type();
    if (type.isIntegral()
        && type.kind() != Kind.BYTE
        && operand instanceof Literal literal
        && literal.value() instanceof Long value) {
      return Decimals.typeOf(BigDecimal.valueOf(value));
    }
    return type.kind() == Kind.NULL ? other : Decimals.holding(type);
  }

  private static Type resultType(String operator, Type left, Type right) {
    int scale = Math.max(left.scale(), right.scale());
    int leftWhole = left.precision() - left.scale();
    int rightWhole = right.precision() - right.scale();
    return switch (operator) {
      case "+", "-" -> Decimals.adjusted(Math.max(leftWhole, rightWhole) + scale + 1, scale);
      case "*" ->
          Decimals.adjusted(left.precision() + right.precision() + 1, left.scale() + right.scale());
      case "/" -> {
        int quotientScale = Math.max(6, left.scale() + right.precision() + 1);
        yield Decimals.adjusted(leftWhole + right.scale() + quotientScale, quotientScale);
      }
      case "div" -> Type.LONG;
      default -> Decimals.adjusted(Math.min(leftWhole, rightWhole) + scale, scale);
    };
  }

  @Override
  public Vector evaluate(List<Expression> arguments, Batch batch) {
    Vector[] operands = Operands.evaluate(arguments, batch);
    Vector first = operands[0];
    Vector second = operands[1];
    int rows = batch.size();
    boolean[] nulls = Vector.eitherNull(first.nulls(), second.nulls(), rows);
    long[] results = new long[rows];
    if (Decimals.allSmall(first)
        && Decimals.allSmall(second)
        && computeSmall(Decimals.small(first), Decimals.small(second), nulls, results)) {
      return Decimals.vector(type, results, nulls);
    }
    VectorBuilder out = VectorBuilder.of(type.layout(), rows);
    for (int row = 0; row < rows; row++) {
      out.add(
          nulls != null && nulls[row]
              ? null
              : computeLarge(
                  Decimals.get(first, row, left.scale()),
                  Decimals.get(second, row, right.scale())));
    }
    return out.build();
  }

  /** Returns whether all results fit a long. Any that does also fits the result's type. */
  private boolean computeSmall(
      long[] first, long[] second, boolean @Nullable [] nulls, long[] results) {
    int scale = Math.max(left.scale(), right.scale());
    return switch (operator) {
      case "+", "-" ->
          add(
                  first,
                  scale - left.scale(),
                  second,
                  scale - right.scale(),
                  operator.equals("+") ? 1 : -1,
                  results)
              && drop(scale - type.scale(), results);
      case "*" ->
          multiply(first, second, results)
              && drop(left.scale() + right.scale() - type.scale(), results);
      case "/" ->
          divide(first, type.scale() - left.scale() + right.scale(), second, nulls, results);
      default -> false;
    };
  }

  private static boolean add(
      long[] first, int firstShift, long[] second, int secondShift, int sign, long[] results) {
    if (Math.max(firstShift, secondShift) > Type.MAX_LONG_PRECISION) {
      return false;
    }
    long firstFactor = Decimals.powerOfTen(firstShift);
    long secondFactor = Decimals.powerOfTen(secondShift) * sign;
    long firstBits = 0;
    long secondBits = 0;
    for (int row = 0; row < results.length; row++) {
      results[row] = first[row] * firstFactor + second[row] * secondFactor;
      firstBits |= magnitude(first[row]);
      secondBits |= magnitude(second[row]);
    }
    return productIsSmall(firstBits, firstFactor)
        && productIsSmall(secondBits, Math.abs(secondFactor));
  }

  private static boolean multiply(long[] first, long[] second, long[] results) {
    long overflow = 0;
    for (int row = 0; row < results.length; row++) {
      long product = first[row] * second[row];
      overflow |= Math.multiplyHigh(first[row], second[row]) ^ (product >> 63);
      results[row] = product;
    }
    return overflow == 0;
  }

  private static boolean divide(
      long[] first, int shift, long[] second, boolean @Nullable [] nulls, long[] results) {
    if (shift < 0 || shift > Type.MAX_LONG_PRECISION) {
      return false;
    }
    long factor = Decimals.powerOfTen(shift);
    for (int row = 0; row < results.length; row++) {
      if (nulls == null || !nulls[row]) {
        if (second[row] == 0
            || second[row] == Long.MIN_VALUE
            || !productIsSmall(magnitude(first[row]), factor)) {
          return false;
        }
        results[row] = Decimals.divideRounded(first[row] * factor, second[row]);
      }
    }
    return true;
  }

  /** Rounds off the digits that the result's type has no room for. */
  private static boolean drop(int digits, long[] results) {
    if (digits > 0 && digits <= Type.MAX_LONG_PRECISION) {
      long divisor = Decimals.powerOfTen(digits);
      for (int row = 0; row < results.length; row++) {
        results[row] = Decimals.divideRounded(results[row], divisor);
      }
    }
    return digits <= Type.MAX_LONG_PRECISION;
  }

  /** Has as many bits as the value's size. */
  private static long magnitude(long value) {
    return value ^ (value >> 63);
  }

  /** Whether the product is at most 2 to the 62nd, so that two of them can be added. */
  private static boolean productIsSmall(long magnitude, long factor) {
    return Long.numberOfLeadingZeros(magnitude) + Long.numberOfLeadingZeros(factor)
        >= Long.SIZE + 2;
  }

  private Object computeLarge(BigDecimal first, BigDecimal second) {
    if (second.signum() == 0 && Arithmetic.divides(operator)) {
      throw Arithmetic.divisionByZero();
    }
    BigDecimal result =
        switch (operator) {
          case "+" -> first.add(second);
          case "-" -> first.subtract(second);
          case "*" -> first.multiply(second);
          case "/" -> first.divide(second, type.scale(), RoundingMode.HALF_UP);
          case "div" -> first.divide(second, 0, RoundingMode.DOWN);
          case "%" -> first.remainder(second);
          default -> {
            BigDecimal remainder = first.remainder(second);
            yield remainder.signum() < 0 && second.signum() > 0 ? remainder.add(second) : remainder;
          }
        };
    Object boxed;
    if (type.kind() == Kind.LONG) {
      boxed = result.unscaledValue().bitLength() < Long.SIZE ? result.longValue() : null;
    } else {
      boxed = Decimals.box(result, type);
    }
    if (boxed == null) {
      throw Arithmetic.overflow(first.toPlainString(), operator, second.toPlainString(), type);
    }
    return boxed;
  }
}
