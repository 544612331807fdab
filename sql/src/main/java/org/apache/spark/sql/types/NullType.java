package org.apache.spark.sql.types;

/** The type of a null that has no other. */
public class NullType extends DataType {
  private static final long serialVersionUID = 1;

  NullType() {}

  @Override
  public int defaultSize() {
    return 1;
  }

  @Override
  public String typeName() {
    return "void";
  }

  @Override
  public String toString() {
    return "NullType";
  }
}
