package org.apache.spark.sql.types;

/** Holds the one {@link DateType}. */
public final class DateType$ extends DateType {
  public static final DateType$ MODULE$ = new DateType$();

  private static final long serialVersionUID = 1;

  private DateType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
