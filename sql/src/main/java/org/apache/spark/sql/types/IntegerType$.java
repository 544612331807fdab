package org.apache.spark.sql.types;

/** Holds the one {@link IntegerType}. */
public final class IntegerType$ extends IntegerType {
  public static final IntegerType$ MODULE$ = new IntegerType$();

  private static final long serialVersionUID = 1;

  private IntegerType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
