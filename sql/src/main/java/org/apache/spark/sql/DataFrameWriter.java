package org.apache.spark.sql;

import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.source.DataSource;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.WriteRequest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import scala.collection.immutable.Seq;

/** Collects a format, a mode, partition columns and options, and then saves a dataset. */
public class DataFrameWriter<T> {
  private final Dataset<T> rows;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String format;
  private WriteRequest.Mode mode = WriteRequest.Mode.ERROR_IF_EXISTS;
  private List<String> partitionBy = List.of();

  DataFrameWriter(Dataset<T> rows) {
    this.rows = rows;
    format = rows.sparkSession().session().settings().get(SourceSettings.DEFAULT_SOURCE);
  }

  public DataFrameWriter<T> mode(SaveMode chosen) {
    return mode(chosen.name());
  }

  public DataFrameWriter<T> mode(String name) {
    mode =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "append" -> WriteRequest.Mode.APPEND;
          case "overwrite" -> WriteRequest.Mode.OVERWRITE;
          case "ignore" -> WriteRequest.Mode.IGNORE;
          case "error", "errorifexists", "default" -> WriteRequest.Mode.ERROR_IF_EXISTS;
          default ->
              throw SqlErrors.refuse(
                  "There is no save mode '%s'. The modes are append, overwrite, ignore and errorifexists."
                      .formatted(name));
        };
    return this;
  }

  public DataFrameWriter<T> format(String name) {
    format = name;
    return this;
  }

  public DataFrameWriter<T> option(String name, String value) {
    options.put(name, value);
    return this;
  }

  public DataFrameWriter<T> option(String name, boolean value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameWriter<T> option(String name, long value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameWriter<T> option(String name, double value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameWriter<T> options(Map<String, String> more) {
    options.putAll(more);
    return this;
  }

  public DataFrameWriter<T> options(scala.collection.Map<String, String> more) {
    return options(Seqs.javaMap(more));
  }

  public DataFrameWriter<T> partitionBy(String... columns) {
    partitionBy = List.of(columns);
    return this;
  }

  public DataFrameWriter<T> partitionBy(Seq<String> columns) {
    return partitionBy(Seqs.list(columns).toArray(String[]::new));
  }

  public void save(String path) {
    option("path", path).save();
  }

  public void save() {
    Session session = rows.sparkSession().session();
    Relation relation = rows.relation();
    WriteRequest.Query query =
        WriteRequest.Query.of(session.engine(), relation.plan(), relation.fields());
    WriteRequest request =
        new WriteRequest(
            session.sourceContext(),
            relation.fields(),
            query,
            partitionBy,
            mode,
            new Options(options));
    var unused =
        SqlErrors.translating(
            () -> {
              DataSource.named(format, session.driver().classLoader()).write(request);
              return request;
            });
  }

  public void parquet(String path) {
    format("parquet").save(path);
  }

  public void csv(String path) {
    format("csv").save(path);
  }

  public void json(String path) {
    format("json").save(path);
  }

  public void text(String path) {
    format("text").save(path);
  }
}
