package org.apache.spark.sql.types;

/** Holds the one {@link ShortType}. */
public final class ShortType$ extends ShortType {
  public static final ShortType$ MODULE$ = new ShortType$();

  private static final long serialVersionUID = 1;

  private ShortType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
