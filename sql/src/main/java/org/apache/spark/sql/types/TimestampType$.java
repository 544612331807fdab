package org.apache.spark.sql.types;

/** Holds the one {@link TimestampType}. */
public final class TimestampType$ extends TimestampType {
  public static final TimestampType$ MODULE$ = new TimestampType$();

  private static final long serialVersionUID = 1;

  private TimestampType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
