package org.apache.spark.sql.types;

/** Holds the one {@link BooleanType}. */
public final class BooleanType$ extends BooleanType {
  public static final BooleanType$ MODULE$ = new BooleanType$();

  private static final long serialVersionUID = 1;

  private BooleanType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
