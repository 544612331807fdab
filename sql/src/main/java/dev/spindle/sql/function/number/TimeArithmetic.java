package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;

/** The arithmetic operators on dates, timestamps and intervals. */
final class TimeArithmetic {
  private TimeArithmetic() {}

  static boolean applies(Invocation call) {
    return call.arguments().stream()
        .anyMatch(
            operand -> Coercion.isDatetime(operand.type()) || Coercion.isInterval(operand.type()));
  }

  static Expression bind(Invocation call) {
    Invocation swapped = call.with(call.get(1), call.get(0));
    return switch (call.name()) {
      case "+" -> shift(rank(call.type(0)) >= rank(call.type(1)) ? call : swapped, 1);
      case "-" ->
          Coercion.isInterval(call.type(1))
                  || call.type(1).isIntegral()
                  || Coercion.isInterval(call.type(0))
              ? shift(call, -1)
              : difference(call);
      case "*" -> scale(Coercion.isInterval(call.type(0)) ? call : swapped);
      case "/" -> scale(call);
      default -> throw call.wrongTypes();
    };
  }

  /** Of two operands that are added, the one of higher rank is moved by the other. */
  private static int rank(Type type) {
    if (Coercion.isDatetime(type)) {
      return 3;
    } else if (type.kind() == Kind.STRING) {
      return 2;
    }
    return Coercion.isInterval(type) ? 1 : 0;
  }

  private static Expression shift(Invocation call, int sign) {
    Type type = call.type(0);
    Kind step = call.kind(1);
    if (call.kind(0) == Kind.NULL || step == Kind.NULL) {
      return new Literal(null, call.kind(0) == Kind.NULL ? call.type(1) : type);
    } else if (Coercion.isInterval(type) && type.equals(call.type(1))) {
      return call.returning(type, Arithmetic.integral(call.name(), type));
    } else if (type.kind() == Kind.DATE && call.type(1).isIntegral() && step != Kind.LONG) {
      return call.returning(type, Arithmetic.integral(call.name(), type));
    } else if (type.kind() == Kind.STRING && step == Kind.DAY_TIME_INTERVAL) {
      return Casts.cast(Kernels.fold(shift(call.cast(0, Type.TIMESTAMP), sign)), type, call.zone());
    } else if (!Coercion.isDatetime(type) || !Coercion.isInterval(call.type(1))) {
      throw call.wrongTypes();
    } else if (type.kind() == Kind.DATE) {
      return shiftDate(call, sign);
    }
    Zone zone = Zone.of(type, call.zone());
    return call.returning(
        type,
        step == Kind.YEAR_MONTH_INTERVAL
            ? Kernels.ofLongs((time, months) -> zone.addMonths(time, sign * months))
            : Kernels.ofLongs((time, micros) -> zone.add(time, sign * micros)));
  }

  /** A constant of whole days leaves a date a date. */
  private static Expression shiftDate(Invocation call, int sign) {
    if (call.kind(1) == Kind.YEAR_MONTH_INTERVAL) {
      return call.returning(
          Type.DATE,
          Kernels.ofLongs(
              (day, months) ->
                  Dates.checkedDay(
                      LocalDate.ofEpochDay(day).plusMonths(sign * months).toEpochDay())));
    } else if (call.get(1) instanceof Literal literal
        && literal.value() instanceof Long micros
        && micros % Dates.DAY == 0) {
      return shift(call.with(call.get(0), new Literal(micros / Dates.DAY, Type.INT)), sign);
    }
    return shift(call.cast(0, Type.TIMESTAMP), sign);
  }

  private static Expression difference(Invocation given) {
    Invocation call = given.unified();
    if (given.kind(0) == Kind.TIMESTAMP_NTZ || given.kind(1) == Kind.TIMESTAMP_NTZ) {
      call = given.cast(0, Type.TIMESTAMP_NTZ).cast(1, Type.TIMESTAMP_NTZ);
    }
    Zone zone = Zone.of(call.type(0), call.zone());
    long unit = call.kind(0) == Kind.DATE ? Dates.DAY : 1;
    return call.returning(
        Type.DAY_TIME_INTERVAL,
        Kernels.ofLongs(
            (end, start) ->
                Math.multiplyExact(
                    Math.subtractExact(zone.toLocal(end), zone.toLocal(start)), unit)));
  }

  private static Expression scale(Invocation call) {
    Type type = call.type(0);
    boolean divides = call.name().equals("/");
    if (!Coercion.isInterval(type)) {
      throw call.wrongTypes();
    }
    boolean exact = call.type(1).isIntegral() || call.kind(1) == Kind.DECIMAL;
    Type factorType = exact ? call.type(1) : Type.DOUBLE;
    Expression factor =
        Coercion.implicitCast(call.get(1), factorType, call.zone()).orElseThrow(call::wrongTypes);
    long max = Integers.max(type);
    return call.with(call.get(0), factor)
        .returning(
            type,
            call.anyNullable(),
            Kernels.toLong(
                in -> {
                  BigDecimal length = in.decimal(0, 0);
                  if (!exact && !Double.isFinite(in.real(1))) {
                    throw new ArithmeticException(
                        "An interval cannot be scaled by " + in.real(1) + ".");
                  }
                  BigDecimal by =
                      exact ? in.decimal(1, factorType.scale()) : BigDecimal.valueOf(in.real(1));
                  if (divides && by.signum() == 0) {
                    throw Arithmetic.divisionByZero();
                  }
                  BigInteger result =
                      (divides
                              ? length.divide(by, 0, RoundingMode.HALF_UP)
                              : length.multiply(by).setScale(0, RoundingMode.HALF_UP))
                          .unscaledValue();
                  if (result.bitLength() >= Long.SIZE || !Integers.fits(result.longValue(), max)) {
                    throw Arithmetic.overflow(length, divides ? "/" : "*", by, type);
                  }
                  return result.longValue();
                }));
  }
}
