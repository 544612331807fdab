package org.apache.spark.sql.types;

/** Holds the one {@link TimestampNTZType}. */
public final class TimestampNTZType$ extends TimestampNTZType {
  public static final TimestampNTZType$ MODULE$ = new TimestampNTZType$();

  private static final long serialVersionUID = 1;

  private TimestampNTZType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
