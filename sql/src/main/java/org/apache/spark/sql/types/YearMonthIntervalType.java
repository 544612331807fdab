package org.apache.spark.sql.types;

/** Numbers of months. */
public class YearMonthIntervalType extends AtomicType {
  private static final long serialVersionUID = 1;

  YearMonthIntervalType() {}

  @Override
  public int defaultSize() {
    return 4;
  }

  @Override
  public String typeName() {
    return "interval year to month";
  }

  @Override
  public String toString() {
    return "YearMonthIntervalType(0,1)";
  }
}
