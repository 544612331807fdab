package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.type.Type;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Functions of doubles. Logarithms and powers are {@link StrictMath}'s, whose last digit is the
 * same on every machine.
 */
public final class Maths {
  public static final String SIGNATURES =
      """
      pi()
      e()
      sqrt(double)
      cbrt(double)
      exp(double)
      expm1(double)
      ln(double)
      log(double, double?)
      log2(double)
      log10(double)
      log1p(double)
      pow power(double, double)
      hypot(double, double)
      sin(double)
      cos(double)
      tan(double)
      cot(double)
      sec(double)
      csc(double)
      asin(double)
      acos(double)
      atan(double)
      atan2(double, double)
      sinh(double)
      cosh(double)
      tanh(double)
      asinh(double)
      acosh(double)
      atanh(double)
      degrees(double)
      radians(double)
      signum sign(double)
      rint(double)
      factorial(int)
      width_bucket(double, double, double, bigint)
      """;

  private static final int MAX_FACTORIAL = 20;

  /** Beside the square of a number this large, 1 counts for nothing. */
  private static final double HUGE = 0x1p28;

  private Maths() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "pi" -> Literal.of(Math.PI);
      case "e" -> Literal.of(Math.E);
      case "ln" -> logarithm(call, 0, StrictMath::log);
      case "log" ->
          call.count() == 1
              ? logarithm(call, 0, StrictMath::log)
              : call.computing(
                  Type.DOUBLE,
                  in ->
                      in.real(0) <= 0 || in.real(1) <= 0
                          ? null
                          : StrictMath.log(in.real(1)) / StrictMath.log(in.real(0)));
      case "log2" -> logarithm(call, 0, value -> StrictMath.log(value) / StrictMath.log(2));
      case "log10" -> logarithm(call, 0, StrictMath::log10);
      case "log1p" -> logarithm(call, -1, StrictMath::log1p);
      case "pow" -> call.returning(Type.DOUBLE, Kernels.ofDoubles(StrictMath::pow));
      case "hypot" -> call.returning(Type.DOUBLE, Kernels.ofDoubles(Math::hypot));
      // Adding zero turns -0.0 into 0.0.
      case "atan2" ->
          call.returning(Type.DOUBLE, Kernels.ofDoubles((y, x) -> Math.atan2(y + 0.0, x + 0.0)));
      case "factorial" ->
          call.computing(
              Type.LONG,
              in ->
                  in.number(0) < 0 || in.number(0) > MAX_FACTORIAL
                      ? null
                      : LongStream.rangeClosed(1, in.number(0)).reduce(1, Math::multiplyExact));
      case "width_bucket" ->
          call.computing(Type.LONG, in -> bucket(in.real(0), in.real(1), in.real(2), in.number(3)));
      default -> call.returning(Type.DOUBLE, true, Kernels.ofDouble(unary(call)));
    };
  }

  private static Kernels.DoubleUnary unary(Invocation call) {
    return switch (call.name()) {
      case "sqrt" -> Math::sqrt;
      case "cbrt" -> Math::cbrt;
      case "exp" -> StrictMath::exp;
      case "expm1" -> StrictMath::expm1;
      case "sin" -> Math::sin;
      case "cos" -> Math::cos;
      case "tan" -> Math::tan;
      case "cot" -> value -> 1 / Math.tan(value);
      case "sec" -> value -> 1 / Math.cos(value);
      case "csc" -> value -> 1 / Math.sin(value);
      case "asin" -> Math::asin;
      case "acos" -> Math::acos;
      case "atan" -> Math::atan;
      case "sinh" -> Math::sinh;
      case "cosh" -> Math::cosh;
      case "tanh" -> Math::tanh;
      case "asinh" -> value -> Math.copySign(asinh(Math.abs(value)), value);
      case "acosh" -> Maths::acosh;
      case "atanh" -> value -> (StrictMath.log1p(value) - StrictMath.log1p(-value)) / 2;
      case "degrees" -> Math::toDegrees;
      case "radians" -> Math::toRadians;
      case "signum" -> Math::signum;
      case "rint" -> Math::rint;
      default -> throw call.unknown();
    };
  }

  /** For values that are not negative. Each range has the formula that loses no digits there. */
  private static double asinh(double value) {
    double square = value * value;
    if (value > HUGE) {
      return StrictMath.log(value) + StrictMath.log(2);
    }
    return value > 2
        ? StrictMath.log(2 * value + 1 / (Math.sqrt(square + 1) + value))
        : StrictMath.log1p(value + square / (1 + Math.sqrt(1 + square)));
  }

  private static double acosh(double value) {
    if (value >= HUGE) {
      return StrictMath.log(value) + StrictMath.log(2);
    } else if (value > 2) {
      return StrictMath.log(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
    }
    double excess = value - 1;
    return excess < 0
        ? Double.NaN
        : StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  /** Is null from the limit down. */
  private static Expression logarithm(Invocation call, double limit, Kernels.DoubleUnary function) {
    return call.computing(
        Type.DOUBLE, in -> in.real(0) <= limit ? null : function.apply(in.real(0)));
  }

  private static @Nullable Long bucket(double value, double from, double to, long count) {
    if (count <= 0
        || count == Long.MAX_VALUE
        || Double.isNaN(value)
        || !Double.isFinite(from)
        || !Double.isFinite(to)
        || from == to) {
      return null;
    } else if (from < to ? value < from : value > from) {
      return 0L;
    } else if (from < to ? value >= to : value <= to) {
      return count + 1;
    }
    return (long) ((double) count * (value - from) / (to - from)) + 1;
  }
}
