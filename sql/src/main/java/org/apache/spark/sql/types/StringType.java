package org.apache.spark.sql.types;

/** Text, compared as UTF-8 bytes. */
public class StringType extends AtomicType {
  private static final long serialVersionUID = 1;

  StringType() {}

  @Override
  public int defaultSize() {
    return 20;
  }

  @Override
  public String typeName() {
    return "string";
  }

  @Override
  public String toString() {
    return "StringType";
  }
}
