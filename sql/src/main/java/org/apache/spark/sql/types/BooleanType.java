package org.apache.spark.sql.types;

/** True or false. */
public class BooleanType extends AtomicType {
  private static final long serialVersionUID = 1;

  BooleanType() {}

  @Override
  public int defaultSize() {
    return 1;
  }

  @Override
  public String typeName() {
    return "boolean";
  }

  @Override
  public String toString() {
    return "BooleanType";
  }
}
