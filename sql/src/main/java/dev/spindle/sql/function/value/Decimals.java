package dev.spindle.sql.function.value;

import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import dev.spindle.sql.vector.WideBuilder;
import dev.spindle.sql.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact decimals, which vectors hold as unscaled integers. Rounding is half away from zero. */
public final class Decimals {
  public static final long UNCLEAR = Long.MIN_VALUE;

  /** The digits after the point that a result keeps, however many it needs before it. */
  private static final int MIN_ADJUSTED_SCALE = 6;

  private static final long[] POWERS = new long[Type.MAX_LONG_PRECISION + 1];
  private static final BigInteger[] WIDE_POWERS = new BigInteger[Type.MAX_PRECISION + 1];

  static {
    for (int exponent = 0; exponent < WIDE_POWERS.length; exponent++) {
      WIDE_POWERS[exponent] =
          exponent == 0 ? BigInteger.ONE : WIDE_POWERS[exponent - 1].multiply(BigInteger.TEN);
    }
    for (int exponent = 0; exponent < POWERS.length; exponent++) {
      POWERS[exponent] = WIDE_POWERS[exponent].longValueExact();
    }
  }

  private Decimals() {}

  /** For exponents up to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS[exponent];
  }

  public static boolean fits(long unscaled, int precision) {
    return precision >= POWERS.length
        || (unscaled < POWERS[precision] && unscaled > -POWERS[precision]);
  }

  public static boolean fits(BigInteger unscaled, int precision) {
    return unscaled.abs().compareTo(WIDE_POWERS[precision]) < 0;
  }

  /** The divisor is neither zero nor the least long, and the quotient fits. */
  public static long divideRounded(long dividend, long divisor) {
    long quotient = dividend / divisor;
    long remainder = Math.abs(dividend - quotient * divisor);
    return remainder >= Math.abs(divisor) - remainder
        ? quotient + (((dividend ^ divisor) >> 63) | 1)
        : quotient;
  }

  /**
   * The unscaled value of a double's printed digits, rounded to the scale. It is {@link #UNCLEAR}
   * where a multiplication is too rough to tell: near a half, and for large numbers.
   */
  public static long nearest(double value, int scale) {
    if (scale < 0 || scale >= POWERS.length) {
      return UNCLEAR;
    }
    double scaled = value * (double) POWERS[scale];
    double nearest = Math.rint(scaled);
    return Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499 ? (long) nearest : UNCLEAR;
  }

  /** Rounds to the type and boxes as its layout asks, or returns null if it is too large. */
  public static @Nullable Object box(BigDecimal value, Type type) {
    long wholeDigits = (long) value.precision() - value.scale();
    BigInteger unscaled;
    // Rescaling by a huge exponent would take for ever.
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      unscaled = BigInteger.ZERO;
    } else if (wholeDigits > type.precision() - type.scale()) {
      return null;
    } else {
      unscaled = value.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
    }
    if (!fits(unscaled, type.precision())) {
      return null;
    }
    return type.layout() == Layout.WIDE ? unscaled : (Object) unscaled.longValue();
  }

  public static BigDecimal unbox(Object unscaled, Type type) {
    return unscaled instanceof Long small
        ? BigDecimal.valueOf(small, type.scale())
        : new BigDecimal((BigInteger) unscaled, type.scale());
  }

  /** Reads a vector of either layout. */
  public static BigDecimal get(Vector values, int row, int scale) {
    return values instanceof WideVector wide && !wide.isSmall(row)
        ? new BigDecimal(wide.unscaled(row), scale)
        : BigDecimal.valueOf(small(values)[row], scale);
  }

  /** The unscaled values of a vector of either layout, which are right where they fit a long. */
  public static long[] small(Vector values) {
    return values instanceof WideVector wide ? wide.small() : ((LongVector) values).values();
  }

  public static boolean allSmall(Vector values) {
    return !(values instanceof WideVector wide) || wide.large() == null;
  }

  public static Vector vector(Type type, long[] unscaled, boolean @Nullable [] nulls) {
    return type.layout() == Layout.WIDE
        ? new WideVector(unscaled, null, nulls)
        : new LongVector(unscaled, nulls);
  }

  /** Adds to a builder of either layout. */
  public static void add(long unscaled, VectorBuilder out) {
    if (out instanceof LongBuilder narrow) {
      narrow.addLong(unscaled);
    } else {
      ((WideBuilder) out).addLong(unscaled);
    }
  }

  /** Adds the value rounded to the type, unless it is too large. */
  public static boolean add(BigDecimal value, Type type, VectorBuilder out) {
    Object boxed = box(value, type);
    if (boxed != null) {
      out.add(boxed);
    }
    return boxed != null;
  }

  /** The least type that holds the value. */
  public static Type typeOf(BigDecimal value) {
    int scale = Math.max(value.scale(), 0);
    return Type.decimal(Math.max(value.precision() - value.scale() + scale, scale), scale);
  }

  /** The decimal type that stands for an integral or decimal type in a calculation. */
  public static Type holding(Type type) {
    return switch (type.kind()) {
      case BYTE -> Type.decimal(3, 0);
      case SHORT -> Type.decimal(5, 0);
      case INT -> Type.decimal(10, 0);
      case LONG -> Type.decimal(20, 0);
      default -> type;
    };
  }

  public static Type bounded(int precision, int scale) {
    return Type.decimal(
        Math.min(precision, Type.MAX_PRECISION), Math.min(scale, Type.MAX_PRECISION));
  }

  /** The type of an arithmetic result, which gives up digits after the point if it must. */
  public static Type adjusted(int precision, int scale) {
    int excess = Math.max(precision - Type.MAX_PRECISION, 0);
    return Type.decimal(
        precision - excess, Math.max(scale - excess, Math.min(scale, MIN_ADJUSTED_SCALE)));
  }
}
