package org.apache.spark.sql.types;

/** Whole numbers of 16 bits. */
public class ShortType extends IntegralType {
  private static final long serialVersionUID = 1;

  ShortType() {}

  @Override
  public int defaultSize() {
    return 2;
  }

  @Override
  public String typeName() {
    return "short";
  }

  @Override
  public String simpleString() {
    return "smallint";
  }

  @Override
  public String toString() {
    return "ShortType";
  }
}
