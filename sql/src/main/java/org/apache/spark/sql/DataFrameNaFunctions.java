package org.apache.spark.sql;

import dev.spindle.sql.analysis.MissingValues;
import dev.spindle.sql.schema.Seqs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Drops, fills and replaces missing values: nulls, and NaN. */
public class DataFrameNaFunctions {
  private final Dataset<?> input;

  DataFrameNaFunctions(Dataset<?> input) {
    this.input = input;
  }

  public Dataset<Row> drop() {
    return drop("any");
  }

  public Dataset<Row> drop(String how) {
    return keep(least(how), null);
  }

  public Dataset<Row> drop(String[] names) {
    return drop("any", names);
  }

  public Dataset<Row> drop(Seq<String> names) {
    return keep(null, Seqs.list(names));
  }

  public Dataset<Row> drop(String how, String[] names) {
    return keep(least(how), List.of(names));
  }

  public Dataset<Row> drop(String how, Seq<String> names) {
    return keep(least(how), Seqs.list(names));
  }

  public Dataset<Row> drop(int leastPresent) {
    return keep(leastPresent, null);
  }

  public Dataset<Row> drop(int leastPresent, String[] names) {
    return keep(leastPresent, List.of(names));
  }

  public Dataset<Row> fill(long value) {
    return filled(value, null);
  }

  public Dataset<Row> fill(double value) {
    return filled(value, null);
  }

  public Dataset<Row> fill(String value) {
    return filled(value, null);
  }

  public Dataset<Row> fill(boolean value) {
    return filled(value, null);
  }

  public Dataset<Row> fill(long value, String[] names) {
    return filled(value, List.of(names));
  }

  public Dataset<Row> fill(double value, String[] names) {
    return filled(value, List.of(names));
  }

  public Dataset<Row> fill(String value, String[] names) {
    return filled(value, List.of(names));
  }

  public Dataset<Row> fill(boolean value, String[] names) {
    return filled(value, List.of(names));
  }

  public Dataset<Row> fill(long value, Seq<String> names) {
    return filled(value, Seqs.list(names));
  }

  public Dataset<Row> fill(double value, Seq<String> names) {
    return filled(value, Seqs.list(names));
  }

  public Dataset<Row> fill(String value, Seq<String> names) {
    return filled(value, Seqs.list(names));
  }

  public Dataset<Row> fill(boolean value, Seq<String> names) {
    return filled(value, Seqs.list(names));
  }

  public Dataset<Row> fill(Map<String, Object> valueByColumn) {
    return input.rows(rows -> MissingValues.fill(rows, valueByColumn));
  }

  public <T> Dataset<Row> replace(String name, Map<T, T> replacements) {
    return input.rows(
        rows -> MissingValues.replace(rows, name.equals("*") ? null : List.of(name), replacements));
  }

  public <T> Dataset<Row> replace(String[] names, Map<T, T> replacements) {
    return input.rows(rows -> MissingValues.replace(rows, List.of(names), replacements));
  }

  private Dataset<Row> keep(@Nullable Integer least, @Nullable List<String> names) {
    return input.rows(rows -> MissingValues.drop(rows, least, names));
  }

  private Dataset<Row> filled(Object value, @Nullable List<String> names) {
    return input.rows(rows -> MissingValues.fill(rows, value, names));
  }

  private static @Nullable Integer least(String how) {
    return switch (how.toLowerCase(Locale.ROOT)) {
      case "any" -> null;
      case "all" -> 1;
      default ->
          throw new IllegalArgumentException(
              "Rows are dropped if \"any\" or \"all\" values are missing, not \"" + how + "\".");
    };
  }
}
