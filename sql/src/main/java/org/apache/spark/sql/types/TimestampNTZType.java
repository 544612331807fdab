package org.apache.spark.sql.types;

/** Dates and times without a zone. */
public class TimestampNTZType extends AtomicType {
  private static final long serialVersionUID = 1;

  TimestampNTZType() {}

  @Override
  public int defaultSize() {
    return 8;
  }

  @Override
  public String typeName() {
    return "timestamp_ntz";
  }

  @Override
  public String toString() {
    return "TimestampNTZType";
  }
}
