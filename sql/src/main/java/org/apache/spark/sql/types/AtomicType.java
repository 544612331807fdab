package org.apache.spark.sql.types;

/** A type without parts. */
public abstract class AtomicType extends DataType {
  private static final long serialVersionUID = 1;
}
