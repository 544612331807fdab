package org.apache.spark.sql.types;

/** A type of numbers. */
public abstract class NumericType extends AtomicType {
  private static final long serialVersionUID = 1;
}
