package org.apache.spark.sql.types;

/** Holds the one {@link LongType}. */
public final class LongType$ extends LongType {
  public static final LongType$ MODULE$ = new LongType$();

  private static final long serialVersionUID = 1;

  private LongType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
