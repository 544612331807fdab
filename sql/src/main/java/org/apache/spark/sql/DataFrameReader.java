package org.apache.spark.sql;

import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Frame;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.ReadRequest;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.csv.CsvSource;
import dev.spindle.sql.source.json.JsonSource;
import dev.spindle.sql.source.line.LineSource;
import dev.spindle.sql.type.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Collects a format, a schema and options, and then loads a table. */
public class DataFrameReader {
  private final SparkSession spark;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private String format;
  private @Nullable List<Field> schema;

  DataFrameReader(SparkSession spark) {
    this.spark = spark;
    format = spark.session().settings().get(SourceSettings.DEFAULT_SOURCE);
  }

  public DataFrameReader format(String name) {
    format = name;
    return this;
  }

  public DataFrameReader schema(@Nullable StructType columns) {
    schema = columns == null ? schema : SqlErrors.translating(() -> Schemas.fields(columns));
    return this;
  }

  public DataFrameReader schema(String ddl) {
    schema = SqlErrors.translating(() -> Schemas.parseFields(ddl));
    return this;
  }

  public DataFrameReader option(String name, String value) {
    options.put(name, value);
    return this;
  }

  public DataFrameReader option(String name, boolean value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameReader option(String name, long value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameReader option(String name, double value) {
    return option(name, String.valueOf(value));
  }

  public DataFrameReader options(Map<String, String> more) {
    options.putAll(more);
    return this;
  }

  public DataFrameReader options(scala.collection.Map<String, String> more) {
    return options(Seqs.javaMap(more));
  }

  public Dataset<Row> load() {
    return load(new String[0]);
  }

  public Dataset<Row> load(String path) {
    return load(new String[] {path});
  }

  public Dataset<Row> load(String... paths) {
    Session session = spark.session();
    return spark.dataset(
        () -> Frame.of(session, session.read(format, List.of(paths), schema, options)));
  }

  public Dataset<Row> load(Seq<String> paths) {
    return load(Seqs.list(paths).toArray(String[]::new));
  }

  public Dataset<Row> parquet(String path) {
    return format("parquet").load(path);
  }

  public Dataset<Row> parquet(String... paths) {
    return format("parquet").load(paths);
  }

  public Dataset<Row> parquet(Seq<String> paths) {
    return format("parquet").load(paths);
  }

  public Dataset<Row> csv(String path) {
    return format("csv").load(path);
  }

  public Dataset<Row> csv(String... paths) {
    return format("csv").load(paths);
  }

  public Dataset<Row> csv(Seq<String> paths) {
    return format("csv").load(paths);
  }

  public Dataset<Row> json(String path) {
    return format("json").load(path);
  }

  public Dataset<Row> json(String... paths) {
    return format("json").load(paths);
  }

  public Dataset<Row> json(Seq<String> paths) {
    return format("json").load(paths);
  }

  public Dataset<Row> text(String path) {
    return format("text").load(path);
  }

  public Dataset<Row> text(String... paths) {
    return format("text").load(paths);
  }

  public Dataset<Row> text(Seq<String> paths) {
    return format("text").load(paths);
  }

  public Dataset<Row> csv(Dataset<String> lines) {
    return parse(new CsvSource(), lines.rdd());
  }

  public Dataset<Row> json(Dataset<String> lines) {
    return json(lines.rdd());
  }

  public Dataset<Row> json(JavaRDD<String> lines) {
    return json(lines.rdd());
  }

  public Dataset<Row> json(RDD<String> lines) {
    return parse(new JsonSource(), lines);
  }

  public Dataset<String> textFile(String path) {
    return textFile(new String[] {path});
  }

  public Dataset<String> textFile(String... paths) {
    refuseSchema("textFile");
    return text(paths).select("value").as(Encoders.STRING());
  }

  public Dataset<String> textFile(Seq<String> paths) {
    return textFile(Seqs.list(paths).toArray(String[]::new));
  }

  public Dataset<Row> table(String name) {
    refuseSchema("table");
    return spark.table(name);
  }

  private Dataset<Row> parse(LineSource source, RDD<String> lines) {
    ReadRequest request =
        new ReadRequest(spark.session().sourceContext(), List.of(), schema, new Options(options));
    return spark.fromTable(SqlErrors.translating(() -> source.parse(lines.engine(), request)));
  }

  private void refuseSchema(String method) {
    if (schema != null) {
      throw SqlErrors.refuse(method + " takes no schema.");
    }
  }
}
