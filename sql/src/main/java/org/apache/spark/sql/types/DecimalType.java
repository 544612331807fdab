package org.apache.spark.sql.types;

import dev.spindle.sql.type.Type;

/** Exact numbers of up to 38 digits. */
public class DecimalType extends FractionalType {
  private static final long serialVersionUID = 1;

  private final int precision;
  private final int scale;

  public DecimalType() {
    this(10);
  }

  public DecimalType(int precision) {
    this(precision, 0);
  }

  public DecimalType(int precision, int scale) {
    Type checked = Type.decimal(precision, scale);
    this.precision = checked.precision();
    this.scale = checked.scale();
  }

  public static DecimalType apply(int precision, int scale) {
    return new DecimalType(precision, scale);
  }

  public static DecimalType USER_DEFAULT() {
    return new DecimalType();
  }

  public static DecimalType SYSTEM_DEFAULT() {
    return new DecimalType(MAX_PRECISION(), 18);
  }

  public static int MAX_PRECISION() {
    return Type.MAX_PRECISION;
  }

  public static int MAX_SCALE() {
    return Type.MAX_PRECISION;
  }

  public int precision() {
    return precision;
  }

  public int scale() {
    return scale;
  }

  @Override
  public int defaultSize() {
    return precision <= Type.MAX_LONG_PRECISION ? 8 : 16;
  }

  @Override
  public String typeName() {
    return "decimal(" + precision + "," + scale + ")";
  }

  @Override
  public String toString() {
    return "DecimalType(" + precision + "," + scale + ")";
  }
}
