package org.apache.spark.sql.types;

/** Days of the Gregorian calendar. */
public class DateType extends AtomicType {
  private static final long serialVersionUID = 1;

  DateType() {}

  @Override
  public int defaultSize() {
    return 4;
  }

  @Override
  public String typeName() {
    return "date";
  }

  @Override
  public String toString() {
    return "DateType";
  }
}
