package org.apache.spark.sql.types;

/** Holds the one {@link NullType}. */
public final class NullType$ extends NullType {
  public static final NullType$ MODULE$ = new NullType$();

  private static final long serialVersionUID = 1;

  private NullType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
