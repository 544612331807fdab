package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Conditionals;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Operands;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;

/** The arithmetic operators. Overflow and division by zero are errors. */
public final class Arithmetic {
  public static final String SIGNATURES =
      """
      +(any, any)
      -(any, any)
      *(any, any)
      /(any, any)
      % mod(any, any)
      div(any, any)
      pmod(any, any)
      negative negate(numeric/interval)
      positive(numeric/interval)
      abs(numeric/interval)
      try_add(any, any)
      try_subtract(any, any)
      try_multiply(any, any)
      try_divide(any, any)
      try_mod(any, any)
      """;

  private Arithmetic() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "negative" -> sign(call, false);
      case "abs" -> sign(call, true);
      case "positive" -> call.get(0);
      case "try_add" -> attempt(call, "+");
      case "try_subtract" -> attempt(call, "-");
      case "try_multiply" -> attempt(call, "*");
      case "try_divide" -> attempt(call, "/");
      case "try_mod" -> attempt(call, "%");
      default -> binary(call);
    };
  }

  static ArithmeticException divisionByZero() {
    return new ArithmeticException(
        "Division by zero. Use try_divide or try_mod to get null where the divisor is 0.");
  }

  static ArithmeticException overflow(Object left, String operator, Object right, Type type) {
    return new ArithmeticException(
        "The result of %s %s %s overflows the type %s. Cast to a wider type, or use try_add, try_subtract, try_multiply or try_divide to get null."
            .formatted(left, operator, right, type));
  }

  private static Expression binary(Invocation given) {
    if (TimeArithmetic.applies(given)) {
      return TimeArithmetic.bind(given);
    }
    Type common =
        Coercion.commonType(Expression.types(given.arguments())).orElseThrow(given::wrongTypes);
    boolean wholeDivision = given.name().equals("div");
    if (common.kind() == Kind.DECIMAL) {
      return DecimalArithmetic.bind(given);
    } else if (common.kind() == Kind.NULL) {
      common = wholeDivision ? Type.LONG : Type.DOUBLE;
    }
    if (!common.isNumeric() || (wholeDivision && !common.isIntegral())) {
      throw given.wrongTypes();
    }
    Invocation call = given.cast(0, common).cast(1, common);
    if (call.name().equals("/")) {
      return operation(
          call.cast(0, Type.DOUBLE).cast(1, Type.DOUBLE),
          Type.DOUBLE,
          Kernels.toDouble(in -> in.real(0) / divisor(in.real(1))));
    }
    Type type = wholeDivision ? Type.LONG : common;
    return operation(
        call, type, type.isIntegral() ? integral(call.name(), type) : real(call.name(), type));
  }

  static boolean divides(String operator) {
    return !"+-*".contains(operator);
  }

  /** A divisor is evaluated first, so that where it is null the dividend cannot fail. */
  static Expression operation(Invocation call, Type type, Kernel kernel) {
    if (!divides(call.name())) {
      return call.returning(type, kernel);
    }
    List<Type> types = List.of(call.type(0), call.type(1));
    return call.returning(
        type,
        true,
        (arguments, batch) -> {
          Vector[] operands = Operands.evaluate(List.of(arguments.get(1), arguments.get(0)), batch);
          return Kernels.run(kernel, types, List.of(operands[1], operands[0]), batch.size());
        });
  }

  /** Also serves intervals, which are counts of months or microseconds. */
  static Kernel integral(String operator, Type type) {
    long max = Integers.max(type);
    return switch (operator) {
      case "+" ->
          Kernels.ofLongs(
              (left, right) -> {
                long sum = left + right;
                if (((left ^ sum) & (right ^ sum)) < 0 || !Integers.fits(sum, max)) {
                  throw overflow(left, operator, right, type);
                }
                return sum;
              });
      case "-" ->
          Kernels.ofLongs(
              (left, right) -> {
                long difference = left - right;
                if (((left ^ right) & (left ^ difference)) < 0 || !Integers.fits(difference, max)) {
                  throw overflow(left, operator, right, type);
                }
                return difference;
              });
      case "*" ->
          Kernels.ofLongs(
              (left, right) -> {
                long product = left * right;
                if (Math.multiplyHigh(left, right) != product >> 63
                    || !Integers.fits(product, max)) {
                  throw overflow(left, operator, right, type);
                }
                return product;
              });
      case "div" ->
          Kernels.ofLongs(
              (left, right) -> {
                if (left == Long.MIN_VALUE && right == -1) {
                  throw overflow(left, operator, right, type);
                }
                return left / divisor(right);
              });
      case "%" -> Kernels.ofLongs((left, right) -> left % divisor(right));
      default ->
          Kernels.ofLongs(
              (left, right) -> {
                long remainder = left % divisor(right);
                return remainder < 0 && right > 0 ? remainder + right : remainder;
              });
    };
  }

  private static Kernel real(String operator, Type type) {
    boolean single = type.kind() == Kind.FLOAT;
    return switch (operator) {
      case "+" ->
          single
              ? Kernels.ofDoubles((left, right) -> (float) (left + right))
              : Kernels.ofDoubles((left, right) -> left + right);
      case "-" ->
          single
              ? Kernels.ofDoubles((left, right) -> (float) (left - right))
              : Kernels.ofDoubles((left, right) -> left - right);
      case "*" ->
          single
              ? Kernels.ofDoubles((left, right) -> (float) (left * right))
              : Kernels.ofDoubles((left, right) -> left * right);
      case "%" -> Kernels.toDouble(in -> in.real(0) % divisor(in.real(1)));
      default ->
          Kernels.toDouble(
              in -> {
                double remainder = in.real(0) % divisor(in.real(1));
                double shifted = remainder + in.real(1);
                return remainder < 0
                    ? (single ? (float) shifted : shifted) % in.real(1)
                    : remainder;
              });
    };
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw divisionByZero();
    }
    return value;
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw divisionByZero();
    }
    return value;
  }

  private static Expression sign(Invocation call, boolean absolute) {
    Type type = call.type(0);
    if (type.layout() == Layout.DOUBLE) {
      return call.returning(
          type, absolute ? Kernels.ofDouble(Math::abs) : Kernels.ofDouble(value -> -value));
    } else if (type.layout() == Layout.WIDE) {
      return call.mapping(
          type,
          in -> (absolute ? in.decimal(0, 0).abs() : in.decimal(0, 0).negate()).unscaledValue());
    }
    long min = ~Integers.max(type);
    return call.returning(
        type,
        Kernels.ofLong(
            value -> {
              if (value == min) {
                throw overflow(0, "-", value, type);
              }
              return absolute ? Math.abs(value) : -value;
            }));
  }

  /** Tries the whole batch, and only if that fails each row alone. */
  private static Expression attempt(Invocation call, String operator) {
    List<Expression> operands = new ArrayList<>(ColumnRef.all(Expression.types(call.arguments())));
    for (int index = 0; index < operands.size(); index++) {
      if (call.get(index) instanceof Literal) {
        operands.set(index, call.get(index));
      }
    }
    Expression operation = binary(call.named(operator).with(operands));

    Expression isNotZero =
        divides(operator) && call.type(1).isNumeric()
            ? Casts.cast(operands.get(1), Type.BOOLEAN, call.zone())
            : Literal.TRUE;
    Expression guarded =
        Conditionals.caseWhen(List.of(isNotZero, operation, new Literal(null, operation.type())));
    return call.returning(
        operation.type(),
        true,
        (arguments, batch) -> orNull(guarded, Expression.evaluateAll(arguments, batch)));
  }

  private static Vector orNull(Expression operation, Batch batch) {
    try {
      return operation.evaluate(batch);
    } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
      VectorBuilder out = VectorBuilder.of(operation.type().layout(), batch.size());
      if (batch.size() == 1) {
        out.addNull();
      } else {
        for (int row = 0; row < batch.size(); row++) {
          out.addAll(orNull(operation, batch.slice(row, row + 1)), 1);
        }
      }
      return out.build();
    }
  }
}
