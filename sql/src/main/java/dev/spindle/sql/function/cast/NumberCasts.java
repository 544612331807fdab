package dev.spindle.sql.function.cast;

import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.DoubleVector;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Casts between numbers, booleans, and timestamps as seconds. */
final class NumberCasts {
  /** Longs up to this size are exact as doubles. */
  private static final long EXACT = 1L << 53;

  private static final int MICROS_SCALE = 6;

  private NumberCasts() {}

  /** Whether the decimal type holds every value of the other type exactly. */
  static boolean alwaysFits(Type from, Type decimal) {
    Type held = from.kind() == Kind.BOOLEAN ? Type.decimal(1, 0) : Decimals.holding(from);
    return held.kind() == Kind.DECIMAL
        && held.scale() <= decimal.scale()
        && held.precision() - held.scale() <= decimal.precision() - decimal.scale();
  }

  static Kernel kernel(Type from, Type to, Misfit misfit) {
    if (from.layout() == Layout.DOUBLE) {
      return fromReal(to, misfit);
    }
    int scale = from.kind() == Kind.TIMESTAMP ? MICROS_SCALE : from.scale();
    return switch (to.kind()) {
      case BOOLEAN -> Kernels.toLong(in -> Kernels.truth(in.decimal(0, 0).signum() != 0));
      case DOUBLE -> toDouble(from, scale);
      case FLOAT -> Kernels.toDouble(in -> in.decimal(0, scale).floatValue());
      case DECIMAL -> toDecimal(scale, to, misfit);
      case TIMESTAMP ->
          from.isIntegral()
              ? Kernels.ofLong(TimeUnit.SECONDS::toMicros)
              : Kernels.toLong(in -> in.decimal(0, scale).movePointRight(MICROS_SCALE).longValue());
      default -> toIntegral(from, to, misfit);
    };
  }

  private static Kernel toDouble(Type from, int scale) {
    Kernel exact = Kernels.toDouble(in -> in.decimal(0, scale).doubleValue());
    return (arguments, batch) -> {
      Vector input = arguments.get(0).evaluate(batch);
      double[] quotients =
          Decimals.allSmall(input) && scale <= Type.MAX_LONG_PRECISION
              ? divide(Decimals.small(input), batch.size(), scale)
              : null;
      return quotients == null
          ? Kernels.run(exact, List.of(from), List.of(input), batch.size())
          : new DoubleVector(quotients, input.nulls());
    };
  }

  /** Returns null if a value would be rounded twice. */
  private static double @Nullable [] divide(long[] unscaled, int rows, int scale) {
    double unit = (double) Decimals.powerOfTen(scale);
    double[] quotients = new double[rows];
    long bits = 0;
    for (int row = 0; row < rows; row++) {
      quotients[row] = scale == 0 ? (double) unscaled[row] : (double) unscaled[row] / unit;
      bits |= unscaled[row] ^ (unscaled[row] >> 63);
    }
    return scale == 0 || bits < EXACT ? quotients : null;
  }

  private static Kernel toIntegral(Type from, Type to, Misfit misfit) {
    long max = Integers.max(to);
    if (from.kind() == Kind.DECIMAL) {
      return Kernels.toBuilder(
          to,
          (in, out) -> {
            BigInteger whole = in.decimal(0, from.scale()).toBigInteger();
            add(
                whole.longValue(),
                whole.bitLength() < Long.SIZE && Integers.fits(whole.longValue(), max),
                in,
                out,
                misfit);
          });
    }
    boolean seconds = from.kind() == Kind.TIMESTAMP;
    return Kernels.toBuilder(
        to,
        (in, out) -> {
          long value = seconds ? Math.floorDiv(in.number(0), Dates.SECOND) : in.number(0);
          add(value, Integers.fits(value, max), in, out, misfit);
        });
  }

  private static Kernel toDecimal(int scale, Type to, Misfit misfit) {
    Kernel exact =
        Kernels.toBuilder(
            to,
            (in, out) -> {
              if (!Decimals.add(in.decimal(0, scale), to, out)) {
                misfit.add(in, out);
              }
            });
    int shift = to.scale() - scale;
    if (Math.abs(shift) > Type.MAX_LONG_PRECISION) {
      return exact;
    }
    return (arguments, batch) -> {
      Vector input = arguments.get(0).evaluate(batch);
      long[] rescaled =
          Decimals.allSmall(input) ? rescale(Decimals.small(input), batch.size(), shift, to) : null;
      return rescaled == null
          ? Kernels.run(exact, List.of(misfit.from()), List.of(input), batch.size())
          : Decimals.vector(to, rescaled, input.nulls());
    };
  }

  /** Returns null unless all fit both the type and a long. */
  private static long @Nullable [] rescale(long[] values, int rows, int shift, Type to) {
    long factor = Decimals.powerOfTen(Math.abs(shift));
    long max =
        to.layout() == Layout.WIDE ? Long.MAX_VALUE : Decimals.powerOfTen(to.precision()) - 1;
    long limit = shift < 0 ? max : max / factor;
    long[] results = new long[rows];
    for (int row = 0; row < rows; row++) {
      long value = shift < 0 ? Decimals.divideRounded(values[row], factor) : values[row];
      if (value > limit || value < -limit) {
        return null;
      }
      results[row] = shift < 0 ? value : value * factor;
    }
    return results;
  }

  private static Kernel fromReal(Type to, Misfit misfit) {
    long max = Integers.max(to);
    double unit = to.kind() == Kind.TIMESTAMP ? 1e6 : 1;
    return switch (to.kind()) {
      case BOOLEAN -> Kernels.toLong(in -> Kernels.truth(in.real(0) != 0));
      case FLOAT -> Kernels.ofDouble(value -> (float) value);
      case DECIMAL ->
          Kernels.toBuilder(
              to,
              (in, out) -> {
                long unscaled = Decimals.nearest(in.real(0), to.scale());
                if (unscaled != Decimals.UNCLEAR && Decimals.fits(unscaled, to.precision())) {
                  Decimals.add(unscaled, out);
                } else if (!Double.isFinite(in.real(0))) {
                  out.addNull();
                } else if (!Decimals.add(BigDecimal.valueOf(in.real(0)), to, out)) {
                  misfit.add(in, out);
                }
              });
      default ->
          Kernels.toBuilder(
              to,
              (in, out) -> {
                double value = in.real(0) * unit;
                add(
                    (long) value,
                    Math.abs(value) <= 0x1p63 && Integers.fits((long) value, max),
                    in,
                    out,
                    misfit);
              });
    };
  }

  private static void add(long value, boolean fits, Cursor in, VectorBuilder out, Misfit misfit) {
    if (fits) {
      ((LongBuilder) out).addLong(value);
    } else {
      misfit.add(in, out);
    }
  }
}
