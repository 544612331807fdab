package org.apache.spark.sql.types;

/** Holds the one {@link BinaryType}. */
public final class BinaryType$ extends BinaryType {
  public static final BinaryType$ MODULE$ = new BinaryType$();

  private static final long serialVersionUID = 1;

  private BinaryType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
