package org.apache.spark.sql.expressions;

import java.util.List;
import org.apache.spark.sql.Column;
import scala.collection.immutable.Seq;

/** Begins a {@link WindowSpec}. */
public class Window {
  private static final WindowSpec WHOLE = new WindowSpec(List.of(), List.of(), null);

  private Window() {}

  public static WindowSpec partitionBy(String name, String... names) {
    return WHOLE.partitionBy(name, names);
  }

  public static WindowSpec partitionBy(String name, Seq<String> names) {
    return WHOLE.partitionBy(name, names);
  }

  public static WindowSpec partitionBy(Column... columns) {
    return WHOLE.partitionBy(columns);
  }

  public static WindowSpec partitionBy(Seq<Column> columns) {
    return WHOLE.partitionBy(columns);
  }

  public static WindowSpec orderBy(String name, String... names) {
    return WHOLE.orderBy(name, names);
  }

  public static WindowSpec orderBy(String name, Seq<String> names) {
    return WHOLE.orderBy(name, names);
  }

  public static WindowSpec orderBy(Column... columns) {
    return WHOLE.orderBy(columns);
  }

  public static WindowSpec orderBy(Seq<Column> columns) {
    return WHOLE.orderBy(columns);
  }

  public static WindowSpec rowsBetween(long start, long end) {
    return WHOLE.rowsBetween(start, end);
  }

  public static WindowSpec rangeBetween(long start, long end) {
    return WHOLE.rangeBetween(start, end);
  }

  public static long currentRow() {
    return 0;
  }

  public static long unboundedPreceding() {
    return Long.MIN_VALUE;
  }

  public static long unboundedFollowing() {
    return Long.MAX_VALUE;
  }
}
