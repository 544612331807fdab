package org.apache.spark.sql;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.encoder.Converters;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.parser.Parameters;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.ActiveSessions;
import dev.spindle.sql.session.Frame;
import dev.spindle.sql.session.Session;
import dev.spindle.sql.syntax.Identifiers;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.table.RangeTable;
import dev.spindle.sql.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalog.Catalog;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Where DataFrames begin: a context, with settings, views and functions of its own. It can be
 * serialized, so that an object which holds one can be, but the copy cannot be used.
 */
public class SparkSession implements Serializable, Closeable {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Session session;

  /** Gathers the settings of a session. */
  public static class Builder {
    private final Map<String, String> options = new LinkedHashMap<>();
    private @Nullable SparkContext context;

    public Builder appName(String name) {
      return config("spark.app.name", name);
    }

    public Builder master(String master) {
      return config("spark.master", master);
    }

    public Builder config(String key, String value) {
      options.put(key, value);
      return this;
    }

    public Builder config(String key, long value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(String key, double value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(String key, boolean value) {
      return config(key, String.valueOf(value));
    }

    public Builder config(Map<String, Object> values) {
      values.forEach((key, value) -> config(key, value.toString()));
      return this;
    }

    public Builder config(SparkConf conf) {
      options.putAll(conf.getAllAsJavaMap());
      return this;
    }

    public Builder sparkContext(SparkContext given) {
      context = given;
      return this;
    }

    public Builder classic() {
      return this;
    }

    public SparkSession getOrCreate() {
      return ActiveSessions.open(options, context, true);
    }

    public SparkSession create() {
      return ActiveSessions.open(options, context, false);
    }
  }

  /** For the engine. */
  public SparkSession(Session session) {
    this.session = session;
  }

  public static Builder builder() {
    return new Builder();
  }

  public static SparkSession active() {
    return ActiveSessions.current()
        .orElseThrow(
            () ->
                SparkErrors.fail(
                    "There is no open SparkSession. Make one on the driver with SparkSession.builder()."));
  }

  public static Option<SparkSession> getActiveSession() {
    return Option.apply(ActiveSessions.active().orElse(null));
  }

  public static Option<SparkSession> getDefaultSession() {
    return Option.apply(ActiveSessions.byDefault().orElse(null));
  }

  public static void setActiveSession(SparkSession session) {
    ActiveSessions.setActive(session);
  }

  public static void setDefaultSession(SparkSession session) {
    ActiveSessions.setDefault(session);
  }

  public static void clearActiveSession() {
    ActiveSessions.setActive(null);
  }

  public static void clearDefaultSession() {
    ActiveSessions.setDefault(null);
  }

  /** For the engine. */
  public final Session session() {
    if (session == null) {
      throw SparkErrors.usedInTask("The SparkSession");
    }
    return session;
  }

  /** For the engine. */
  public final Dataset<Row> fromTable(Table table) {
    return dataset(() -> Frame.of(session(), Relation.scan(session(), table)));
  }

  public SparkContext sparkContext() {
    return session().context();
  }

  public String version() {
    return sparkContext().version();
  }

  public SQLContext sqlContext() {
    return new SQLContext(this);
  }

  public RuntimeConfig conf() {
    return new RuntimeConfig(session().configuration());
  }

  public UDFRegistration udf() {
    return new UDFRegistration(session());
  }

  public Catalog catalog() {
    return new Catalog(this);
  }

  public SparkSession newSession() {
    return new SparkSession(new Session(session()));
  }

  public DataFrameReader read() {
    return new DataFrameReader(this);
  }

  public Dataset<Row> sql(String text) {
    return run(text, Parameters.NONE);
  }

  /** Gives a value, or a constant column, for each {@code :name}. */
  public Dataset<Row> sql(String text, Map<String, Object> values) {
    Map<String, Node> named = new HashMap<>();
    values.forEach((name, value) -> named.put(name, parameter(value)));
    return run(text, new Parameters(named, List.of()));
  }

  /** Takes an array with a value, or a constant column, for each {@code ?}. */
  public Dataset<Row> sql(String text, Object values) {
    return run(
        text,
        new Parameters(
            Map.of(),
            IntStream.range(0, Array.getLength(values))
                .mapToObj(index -> parameter(Array.get(values, index)))
                .toList()));
  }

  private Dataset<Row> run(String text, Parameters parameters) {
    return dataset(() -> Frame.of(session(), Sql.statement(text, parameters, session())));
  }

  private static Node parameter(@Nullable Object value) {
    return Column.nodes(Column.of(value)).get(0);
  }

  public Dataset<Row> table(String name) {
    return dataset(() -> Frame.of(session(), session().table(Identifiers.split(name))));
  }

  public Dataset<Long> range(long end) {
    return range(0, end);
  }

  public Dataset<Long> range(long start, long end) {
    return range(start, end, 1);
  }

  public Dataset<Long> range(long start, long end, long step) {
    return range(start, end, step, sparkContext().defaultParallelism());
  }

  public Dataset<Long> range(long start, long end, long step, int partitions) {
    return fromTable(SqlErrors.translating(() -> new RangeTable(start, end, step, partitions)))
        .as(Encoders.LONG());
  }

  public Dataset<Row> emptyDataFrame() {
    return emptyDataFrame(new StructType());
  }

  public Dataset<Row> emptyDataFrame(StructType schema) {
    return createDataFrame(List.of(), schema);
  }

  public <T> Dataset<T> emptyDataset(Encoder<T> encoder) {
    return createDataset(List.of(), encoder);
  }

  public Dataset<Row> createDataFrame(List<Row> rows, StructType schema) {
    return createDataset(rows, SqlErrors.translating(() -> Encoders.row(schema)));
  }

  public Dataset<Row> createDataFrame(RDD<Row> rows, StructType schema) {
    return createDataset(rows, SqlErrors.translating(() -> Encoders.row(schema)));
  }

  public Dataset<Row> createDataFrame(JavaRDD<Row> rows, StructType schema) {
    return createDataFrame(rows.rdd(), schema);
  }

  public Dataset<Row> createDataFrame(List<?> beans, Class<?> type) {
    return createDataset(Unchecked.<List<Object>>cast(beans), beans(type)).toDF();
  }

  public Dataset<Row> createDataFrame(RDD<?> beans, Class<?> type) {
    return createDataset(Unchecked.<RDD<Object>>cast(beans), beans(type)).toDF();
  }

  public Dataset<Row> createDataFrame(JavaRDD<?> beans, Class<?> type) {
    return createDataFrame(beans.rdd(), type);
  }

  public <T> Dataset<T> createDataset(List<T> objects, Encoder<T> encoder) {
    return dataset(() -> Frame.of(session(), objects, ObjectEncoder.of(encoder)));
  }

  public <T> Dataset<T> createDataset(Seq<T> objects, Encoder<T> encoder) {
    return createDataset(Seqs.list(objects), encoder);
  }

  public <T> Dataset<T> createDataset(RDD<T> objects, Encoder<T> encoder) {
    return dataset(() -> Frame.ofRdd(session(), objects.engine(), ObjectEncoder.of(encoder)));
  }

  /** Stops the context, and so all its sessions. */
  public void stop() {
    sparkContext().stop();
  }

  @Override
  public void close() throws IOException {
    stop();
  }

  final <T> Dataset<T> dataset(Callable<Frame<T>> frame) {
    return new Dataset<>(this, SqlErrors.translating(frame));
  }

  private static Encoder<Object> beans(Class<?> type) {
    return new ObjectEncoder<>(Converters.of(type));
  }
}
