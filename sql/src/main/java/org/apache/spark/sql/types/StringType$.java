package org.apache.spark.sql.types;

/** Holds the one {@link StringType}. */
public final class StringType$ extends StringType {
  public static final StringType$ MODULE$ = new StringType$();

  private static final long serialVersionUID = 1;

  private StringType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
