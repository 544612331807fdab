package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Rounds numbers to a number of decimal places. */
public final class Rounding {
  public static final String SIGNATURES =
      """
      round(numeric, int=0)
      bround(numeric, int=0)
      ceil ceiling(numeric, int?)
      floor(numeric, int?)
      """;

  /** More places than any double has, in either direction. */
  private static final int MAX_PLACES = 400;

  private Rounding() {}

  public static Expression bind(Invocation call) {
    RoundingMode mode =
        switch (call.name()) {
          case "round" -> RoundingMode.HALF_UP;
          case "bround" -> RoundingMode.HALF_EVEN;
          case "ceil" -> RoundingMode.CEILING;
          default -> RoundingMode.FLOOR;
        };
    if (call.count() == 1) {
      return toWhole(call, mode);
    }
    int places =
        call.constant(1) instanceof Long given
            ? (int) Math.max(-MAX_PLACES, Math.min(given, MAX_PLACES))
            : 0;
    boolean toNearest = call.name().endsWith("round");
    Type type = call.type(0);
    if (toNearest && type.layout() == Layout.DOUBLE) {
      boolean single = type.kind() == Kind.FLOAT;
      return call.returning(
          type,
          true,
          Kernels.toDouble(
              in ->
                  single
                      ? (float) round(in.real(0), places, mode)
                      : round(in.real(0), places, mode)));
    } else if (toNearest && type.isIntegral()) {
      return call.returning(
          type,
          true,
          Kernels.toLong(
              in -> places >= 0 ? in.number(0) : round(in.number(0), places, mode, type)));
    }
    Type decimal =
        switch (type.kind()) {
          case FLOAT -> Type.decimal(14, 7);
          case DOUBLE -> Type.decimal(30, 15);
          default -> Decimals.holding(type);
        };
    int whole = decimal.precision() - decimal.scale() + 1;
    int scale = Math.max(0, Math.min(decimal.scale(), places));
    Type result = Decimals.bounded(places < 0 ? Math.max(whole, 1 - places) : whole + scale, scale);
    return decimal(call.cast(0, decimal), result, places, mode);
  }

  private static Expression toWhole(Invocation call, RoundingMode mode) {
    Type type = call.type(0);
    if (type.kind() == Kind.DECIMAL) {
      return decimal(
          call,
          type.scale() == 0 ? type : Decimals.bounded(type.precision() - type.scale() + 1, 0),
          0,
          mode);
    } else if (type.isIntegral()) {
      return call.returning(Type.LONG, true, Kernels.ofLong(value -> value));
    }
    boolean up = mode == RoundingMode.CEILING;
    return call.returning(
        Type.LONG,
        true,
        Kernels.toLong(
            in -> {
              if (in.real(0) >= 0x1p63 || in.real(0) < -0x1p63) {
                throw overflow(in.real(0), Type.LONG);
              }
              return (long) (up ? Math.ceil(in.real(0)) : Math.floor(in.real(0)));
            }));
  }

  private static Expression decimal(Invocation call, Type result, int places, RoundingMode mode) {
    int scale = call.type(0).scale();
    int dropped = scale - result.scale();
    boolean quick =
        mode == RoundingMode.HALF_UP && places >= 0 && dropped <= Type.MAX_LONG_PRECISION;
    return call.returning(
        result,
        true,
        Kernels.toBuilder(
            result,
            (in, out) -> {
              if (quick && Decimals.allSmall(in.vector(0))) {
                Decimals.add(
                    Decimals.divideRounded(
                        Decimals.small(in.vector(0))[in.row()], Decimals.powerOfTen(dropped)),
                    out);
              } else if (!Decimals.add(
                  in.decimal(0, scale).setScale(Math.min(places, scale), mode), result, out)) {
                throw overflow(in.decimal(0, scale).toPlainString(), result);
              }
            }));
  }

  /** Rounds the digits that the double prints as, so 2.675 goes up although it is a bit less. */
  private static double round(double value, int places, RoundingMode mode) {
    long unscaled = Decimals.nearest(value, places);
    if (unscaled != Decimals.UNCLEAR) {
      return (double) unscaled / (double) Decimals.powerOfTen(places);
    }
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(places, mode).doubleValue()
        : value;
  }

  private static long round(long value, int places, RoundingMode mode, Type type) {
    BigInteger rounded = BigDecimal.valueOf(value).setScale(places, mode).toBigInteger();
    if (rounded.bitLength() >= Long.SIZE
        || !Integers.fits(rounded.longValue(), Integers.max(type))) {
      throw overflow(value, type);
    }
    return rounded.longValue();
  }

  private static ArithmeticException overflow(Object value, Type type) {
    return new ArithmeticException("Rounding " + value + " overflows the type " + type + ".");
  }
}
