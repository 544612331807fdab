package org.apache.spark.sql.types;

/** Arrays of bytes. */
public class BinaryType extends AtomicType {
  private static final long serialVersionUID = 1;

  BinaryType() {}

  @Override
  public int defaultSize() {
    return 100;
  }

  @Override
  public String typeName() {
    return "binary";
  }

  @Override
  public String toString() {
    return "BinaryType";
  }
}
