package org.apache.spark.sql.types;

/** Holds the one {@link ByteType}. */
public final class ByteType$ extends ByteType {
  public static final ByteType$ MODULE$ = new ByteType$();

  private static final long serialVersionUID = 1;

  private ByteType$() {}

  private Object readResolve() {
    return MODULE$;
  }
}
