package dev.spindle.sql.aggregate;

import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.type.Kind;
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
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Adds integers, decimals or intervals without limit, so that only a result can overflow and the
 * order of the rows never decides whether it does.
 */
final class ExactTotal extends Total {
  private static final long CARRY_BYTES = 128;

  private final Type input;
  private final Type result;
  private long[] sums = new long[0];

  /** What did not fit a group's long. */
  private final Map<Integer, BigInteger> carried = new HashMap<>();

  private ExactTotal(Type input, Type result, boolean averages) {
    super(averages);
    this.input = input;
    this.result = result;
  }

  static AggregateFunction function(Type input, Type result, boolean averages) {
    return new Bound(
        result,
        List.of(Type.LONG, Type.decimal(Type.MAX_PRECISION, 0)),
        () -> new ExactTotal(input, result, averages));
  }

  @Override
  void resizeSums(int newCapacity) {
    sums = Arrays.copyOf(sums, newCapacity);
  }

  @Override
  void addSums(int[] groups, Vector values, int from, int to) {
    if (values instanceof WideVector wide && wide.large() != null) {
      for (int row = from; row < to; row++) {
        if (!wide.isNull(row)) {
          carried.merge(groups[row], wide.unscaled(row), BigInteger::add);
        }
      }
      return;
    }
    long[] totals = sums;
    long[] numbers =
        values instanceof WideVector wide ? wide.small() : ((LongVector) values).values();
    boolean[] nulls = values.nulls();
    for (int row = from; row < to; row++) {
      long before = totals[groups[row]];
      long number = nulls != null && nulls[row] ? 0 : numbers[row];
      long after = before + number;
      if (((before ^ after) & (number ^ after)) < 0) {
        carried.merge(groups[row], BigInteger.valueOf(before), BigInteger::add);
        after = number;
      }
      totals[groups[row]] = after;
    }
  }

  @Override
  void writePartialSum(int group, VectorBuilder out) {
    if (isSmall(group)) {
      ((WideBuilder) out).addLong(sums[group]);
    } else {
      out.add(sum(group));
    }
  }

  @Override
  void writeSum(int group, VectorBuilder out) {
    if (isSmall(group)) {
      writeSmall(sums[group], out);
    } else {
      write(sum(group), out);
    }
  }

  @Override
  void writeAverage(int group, long values, VectorBuilder out) {
    long factor = Decimals.powerOfTen(result.scale() - input.scale());
    if (isSmall(group)
        && sums[group] < Long.MAX_VALUE / factor
        && sums[group] > Long.MIN_VALUE / factor) {
      writeSmall(Decimals.divideRounded(sums[group] * factor, values), out);
    } else {
      write(
          new BigDecimal(sum(group).multiply(BigInteger.valueOf(factor)))
              .divide(BigDecimal.valueOf(values), 0, RoundingMode.HALF_UP)
              .toBigInteger(),
          out);
    }
  }

  @Override
  public long bytes() {
    return super.bytes() + CARRY_BYTES * carried.size();
  }

  private boolean isSmall(int group) {
    return carried.isEmpty() || !carried.containsKey(group);
  }

  private BigInteger sum(int group) {
    return carried.getOrDefault(group, BigInteger.ZERO).add(BigInteger.valueOf(sums[group]));
  }

  private void write(BigInteger value, VectorBuilder out) {
    if (value.bitLength() < Long.SIZE) {
      writeSmall(value.longValue(), out);
    } else if (out instanceof WideBuilder wide && Decimals.fits(value, result.precision())) {
      wide.addUnscaled(value);
    } else {
      throw overflow();
    }
  }

  private void writeSmall(long value, VectorBuilder out) {
    if (out instanceof WideBuilder wide) {
      wide.addLong(value);
    } else if ((result.kind() == Kind.DECIMAL && !Decimals.fits(value, result.precision()))
        || (result.kind() == Kind.YEAR_MONTH_INTERVAL && (int) value != value)) {
      throw overflow();
    } else {
      ((LongBuilder) out).addLong(value);
    }
  }

  private ArithmeticException overflow() {
    return new ArithmeticException(
        "Overflow: a sum or average of "
            + input
            + " does not fit "
            + result
            + ". Cast the values to a wider type first.");
  }
}
