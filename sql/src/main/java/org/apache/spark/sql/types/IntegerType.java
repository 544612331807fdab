package org.apache.spark.sql.types;

/** Whole numbers of 32 bits. */
public class IntegerType extends IntegralType {
  private static final long serialVersionUID = 1;

  IntegerType() {}

  @Override
  public int defaultSize() {
    return 4;
  }

  @Override
  public String typeName() {
    return "integer";
  }

  @Override
  public String simpleString() {
    return "int";
  }

  @Override
  public String toString() {
    return "IntegerType";
  }
}
