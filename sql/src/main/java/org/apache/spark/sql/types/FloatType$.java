package org.apache.spark.sql.types;

/** Holds the one {@link FloatType}. */
public final class FloatType$ extends FloatType {
  public static final FloatType$ MODULE$ = new FloatType$();

  private static final long serialVersionUID = 1;

  private FloatType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
