package org.apache.spark.sql.types;

/** A type of whole numbers. */
public abstract class IntegralType extends NumericType {
  private static final long serialVersionUID = 1;
}
