package org.apache.spark.sql.types;

/** Floating-point numbers of 32 bits. */
public class FloatType extends FractionalType {
  private static final long serialVersionUID = 1;

  FloatType() {}

  @Override
  public int defaultSize() {
    return 4;
  }

  @Override
  public String typeName() {
    return "float";
  }

  @Override
  public String toString() {
    return "FloatType";
  }
}
