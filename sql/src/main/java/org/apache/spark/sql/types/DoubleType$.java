package org.apache.spark.sql.types;

/** Holds the one {@link DoubleType}. */
public final class DoubleType$ extends DoubleType {
  public static final DoubleType$ MODULE$ = new DoubleType$();

  private static final long serialVersionUID = 1;

  private DoubleType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
