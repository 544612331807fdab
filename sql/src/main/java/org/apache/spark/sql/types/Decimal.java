package org.apache.spark.sql.types;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** An exact number, which rows and user functions may give in place of a {@link BigDecimal}. */
public final class Decimal implements Serializable {
  private static final long serialVersionUID = 1;

  private final BigDecimal value;

  private Decimal(BigDecimal value) {
    this.value = value;
  }

  public static Decimal apply(BigDecimal value) {
    return new Decimal(value);
  }

  public static Decimal apply(BigInteger value) {
    return apply(new BigDecimal(value));
  }

  public static Decimal apply(String value) {
    return apply(new BigDecimal(value));
  }

  public static Decimal apply(int value) {
    return apply(BigDecimal.valueOf(value));
  }

  public static Decimal apply(long value) {
    return apply(BigDecimal.valueOf(value));
  }

  public static Decimal apply(double value) {
    return apply(BigDecimal.valueOf(value));
  }

  public int scale() {
    return value.scale();
  }

  public BigDecimal toJavaBigDecimal() {
    return value;
  }

  public double toDouble() {
    return value.doubleValue();
  }

  public long toLong() {
    return value.longValue();
  }

  public int toInt() {
    return value.intValue();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Decimal that && value.compareTo(that.value) == 0;
  }

  @Override
  public int hashCode() {
    return value.stripTrailingZeros().hashCode();
  }

  @Override
  public String toString() {
    return value.toString();
  }
}
