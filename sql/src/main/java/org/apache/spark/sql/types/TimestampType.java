package org.apache.spark.sql.types;

/** Instants, to the microsecond. */
public class TimestampType extends AtomicType {
  private static final long serialVersionUID = 1;

  TimestampType() {}

  @Override
  public int defaultSize() {
    return 8;
  }

  @Override
  public String typeName() {
    return "timestamp";
  }

  @Override
  public String toString() {
    return "TimestampType";
  }
}
