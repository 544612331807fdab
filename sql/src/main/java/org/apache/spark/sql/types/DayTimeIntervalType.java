package org.apache.spark.sql.types;

/** Lengths of time, to the microsecond. */
public class DayTimeIntervalType extends AtomicType {
  private static final long serialVersionUID = 1;

  DayTimeIntervalType() {}

  @Override
  public int defaultSize() {
    return 8;
  }

  @Override
  public String typeName() {
    return "interval day to second";
  }

  @Override
  public String toString() {
    return "DayTimeIntervalType(0,3)";
  }
}
