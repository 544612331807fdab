package org.apache.spark.sql.types;

/** Floating-point numbers of 64 bits. */
public class DoubleType extends FractionalType {
  private static final long serialVersionUID = 1;

  DoubleType() {}

  @Override
  public int defaultSize() {
    return 8;
  }

  @Override
  public String typeName() {
    return "double";
  }

  @Override
  public String toString() {
    return "DoubleType";
  }
}
