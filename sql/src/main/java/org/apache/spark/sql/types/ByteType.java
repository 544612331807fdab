package org.apache.spark.sql.types;

/** Whole numbers of 8 bits. */
public class ByteType extends IntegralType {
  private static final long serialVersionUID = 1;

  ByteType() {}

  @Override
  public int defaultSize() {
    return 1;
  }

  @Override
  public String typeName() {
    return "byte";
  }

  @Override
  public String simpleString() {
    return "tinyint";
  }

  @Override
  public String toString() {
    return "ByteType";
  }
}
