package org.apache.spark.sql.types;

/** Whole numbers of 64 bits. */
public class LongType extends IntegralType {
  private static final long serialVersionUID = 1;

  LongType() {}

  @Override
  public int defaultSize() {
    return 8;
  }

  @Override
  public String typeName() {
    return "long";
  }

  @Override
  public String simpleString() {
    return "bigint";
  }

  @Override
  public String toString() {
    return "LongType";
  }
}
