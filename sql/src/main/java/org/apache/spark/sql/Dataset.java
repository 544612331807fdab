package org.apache.spark.sql;

import dev.spindle.api.action.Effects;
import dev.spindle.api.action.Folds;
import dev.spindle.api.context.SparkErrors;
import dev.spindle.api.sample.Samples;
import dev.spindle.api.transform.Mapping;
import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.analysis.Aggregations;
import dev.spindle.sql.analysis.Joins;
import dev.spindle.sql.analysis.Projections;
import dev.spindle.sql.analysis.Relation;
import dev.spindle.sql.analysis.Reshaping;
import dev.spindle.sql.analysis.RowOperations;
import dev.spindle.sql.analysis.SetOperations;
import dev.spindle.sql.encoder.ObjectEncoder;
import dev.spindle.sql.engine.Engine;
import dev.spindle.sql.parser.Sql;
import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.schema.SqlErrors;
import dev.spindle.sql.session.Frame;
import dev.spindle.sql.session.Frames;
import dev.spindle.sql.session.Groups;
import dev.spindle.sql.session.Tables;
import dev.spindle.sql.syntax.Identifiers;
import dev.spindle.sql.syntax.Node;
import dev.spindle.sql.type.AnalysisFailure;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.Tuple5;
import scala.collection.immutable.Seq;

/**
 * Rows with a schema, seen as objects of {@code T}. A transformation is checked at once, and runs
 * when an action needs it. It can be serialized, so that an object which holds one can be, but the
 * copy cannot be used.
 */
public class Dataset<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int SHOWN = 20;
  private static final String INNER = "inner";

  private final transient @Nullable SparkSession session;
  private final transient @Nullable Frame<T> frame;
  private transient volatile @Nullable RDD<T> rdd;

  Dataset(SparkSession session, Frame<T> frame) {
    this.session = session;
    this.frame = frame;
  }

  /** For the engine. */
  public final Relation relation() {
    return frame().relation();
  }

  public SparkSession sparkSession() {
    return present(session);
  }

  public Encoder<T> encoder() {
    return frame().encoder();
  }

  public StructType schema() {
    return frame().schema();
  }

  public String[] columns() {
    return relation().names().toArray(new String[0]);
  }

  public Tuple2<String, String>[] dtypes() {
    return Unchecked.cast(
        Arrays.stream(schema().fields())
            .map(field -> new Tuple2<>(field.name(), field.dataType().toString()))
            .toArray(Tuple2<?, ?>[]::new));
  }

  public String[] inputFiles() {
    return relation().inputFiles().toArray(new String[0]);
  }

  public boolean isStreaming() {
    return false;
  }

  public void printSchema() {
    printSchema(Integer.MAX_VALUE);
  }

  public void printSchema(int level) {
    System.out.println(schema().treeString(level));
  }

  public void explain() {
    explain(false);
  }

  public void explain(boolean extended) {
    String plan = run(() -> engine().explain(relation().plan(), extended));
    System.out.println(plan);
  }

  public void explain(String mode) {
    explain(
        switch (mode.toLowerCase(Locale.ROOT)) {
          case "simple", "formatted", "codegen" -> false;
          case "extended", "cost" -> true;
          default ->
              throw new IllegalArgumentException(
                  "There is no explain mode \"" + mode + "\". Use simple or extended.");
        });
  }

  public void show() {
    show(SHOWN);
  }

  public void show(int rows) {
    show(rows, true);
  }

  public void show(boolean truncate) {
    show(SHOWN, truncate);
  }

  public void show(int rows, boolean truncate) {
    show(rows, truncate ? SHOWN : 0);
  }

  public void show(int rows, int truncate) {
    show(rows, truncate, false);
  }

  public void show(int rows, int truncate, boolean vertical) {
    System.out.println(showString(rows, truncate, vertical));
  }

  private String showString(int rows, int truncate, boolean vertical) {
    return run(() -> Tables.show(frame().session(), relation(), rows, truncate, vertical));
  }

  public Dataset<Row> toDF() {
    return rows(input -> input);
  }

  public Dataset<Row> toDF(String... names) {
    return rows(input -> Projections.rename(input, List.of(names)));
  }

  public Dataset<Row> toDF(Seq<String> names) {
    return toDF(strings(names));
  }

  public Dataset<Row> to(StructType schema) {
    return rows(input -> Projections.conform(input, Schemas.fields(schema)));
  }

  public <U> Dataset<U> as(Encoder<U> encoder) {
    return derive(own -> own.as(ObjectEncoder.of(encoder)));
  }

  public Dataset<T> as(String alias) {
    return same(input -> input.as(List.of(alias)));
  }

  public Dataset<T> alias(String alias) {
    return as(alias);
  }

  public <U> Dataset<U> transform(scala.Function1<Dataset<T>, Dataset<U>> step) {
    return step.apply(this);
  }

  public Column col(String name) {
    return new Column(run(() -> relation().pin(Node.column(name))));
  }

  public Column apply(String name) {
    return col(name);
  }

  public Column colRegex(String pattern) {
    return pattern.length() > 1 && pattern.startsWith("`") && pattern.endsWith("`")
        ? new Column(
            relation()
                .pinMatching(
                    Pattern.compile(
                        pattern.substring(1, pattern.length() - 1), Pattern.CASE_INSENSITIVE)))
        : col(pattern);
  }

  public Dataset<Row> select(Column... columns) {
    return rows(input -> Projections.select(input, frame().typed(Column.nodes(columns))));
  }

  public Dataset<Row> select(Seq<Column> columns) {
    return select(Column.array(columns));
  }

  public Dataset<Row> select(String name, String... names) {
    return select(Column.named(name, names));
  }

  public Dataset<Row> select(String name, Seq<String> names) {
    return select(name, strings(names));
  }

  public Dataset<Row> selectExpr(String... expressions) {
    return select(Arrays.stream(expressions).map(Dataset::text).toArray(Column[]::new));
  }

  public Dataset<Row> selectExpr(Seq<String> expressions) {
    return selectExpr(strings(expressions));
  }

  public <A> Dataset<A> select(TypedColumn<T, A> first) {
    Dataset<Row> selected = select(new Column[] {first});
    return (ObjectEncoder.of(first.encoder()).hasParts()
            ? selected.toDF("value").select("value.*")
            : selected)
        .as(first.encoder());
  }

  public <A, B> Dataset<Tuple2<A, B>> select(TypedColumn<T, A> first, TypedColumn<T, B> second) {
    return selectTuples(first, second);
  }

  public <A, B, C> Dataset<Tuple3<A, B, C>> select(
      TypedColumn<T, A> first, TypedColumn<T, B> second, TypedColumn<T, C> third) {
    return selectTuples(first, second, third);
  }

  public <A, B, C, D> Dataset<Tuple4<A, B, C, D>> select(
      TypedColumn<T, A> first,
      TypedColumn<T, B> second,
      TypedColumn<T, C> third,
      TypedColumn<T, D> fourth) {
    return selectTuples(first, second, third, fourth);
  }

  public <A, B, C, D, E> Dataset<Tuple5<A, B, C, D, E>> select(
      TypedColumn<T, A> first,
      TypedColumn<T, B> second,
      TypedColumn<T, C> third,
      TypedColumn<T, D> fourth,
      TypedColumn<T, E> fifth) {
    return selectTuples(first, second, third, fourth, fifth);
  }

  public Dataset<Row> withColumn(String name, Column value) {
    return withColumns(Map.of(name, value));
  }

  public Dataset<Row> withColumns(Map<String, Column> columns) {
    Map<String, Node> nodes = new LinkedHashMap<>();
    columns.forEach((name, column) -> nodes.put(name, column.syntax()));
    return rows(input -> Projections.withColumns(input, nodes));
  }

  public Dataset<Row> withColumns(scala.collection.immutable.Map<String, Column> columns) {
    return withColumns(Seqs.javaMap(columns));
  }

  public Dataset<Row> withMetadata(String name, Metadata metadata) {
    return withColumn(name, col(name).as(name, metadata));
  }

  public Dataset<Row> withColumnRenamed(String name, String newName) {
    return withColumnsRenamed(Map.of(name, newName));
  }

  public Dataset<Row> withColumnsRenamed(Map<String, String> newNames) {
    List<String> names = new ArrayList<>(relation().names());
    newNames.forEach(
        (old, replacement) ->
            names.replaceAll(name -> name.equalsIgnoreCase(old) ? replacement : name));
    return rows(input -> Projections.rename(input, names));
  }

  public Dataset<Row> drop(String name) {
    return drop(new String[] {name});
  }

  public Dataset<Row> drop(String... names) {
    return rows(input -> Projections.dropNamed(input, List.of(names)));
  }

  public Dataset<Row> drop(Seq<String> names) {
    return drop(strings(names));
  }

  public Dataset<Row> drop(Column column) {
    return drop(column, new Column[0]);
  }

  public Dataset<Row> drop(Column column, Column... columns) {
    return rows(input -> Projections.drop(input, Seqs.of(column.syntax(), Column.nodes(columns))));
  }

  public Dataset<T> filter(Column condition) {
    return same(input -> RowOperations.filter(input, condition.syntax()));
  }

  public Dataset<T> filter(String condition) {
    return same(input -> Sql.filter(input, condition, frame().session()));
  }

  public Dataset<T> filter(FilterFunction<T> keep) {
    return derive(own -> own.filter(keep::call));
  }

  public Dataset<T> where(Column condition) {
    return filter(condition);
  }

  public Dataset<T> where(String condition) {
    return filter(condition);
  }

  public Dataset<Row> join(Dataset<?> right) {
    return crossJoin(right);
  }

  public Dataset<Row> crossJoin(Dataset<?> right) {
    return join(right, Column.of(true));
  }

  public Dataset<Row> join(Dataset<?> right, Column condition) {
    return join(right, condition, INNER);
  }

  public Dataset<Row> join(Dataset<?> right, Column condition, String kind) {
    return rows(input -> Joins.on(input, right.relation(), Joins.kind(kind), condition.syntax()));
  }

  public Dataset<Row> join(Dataset<?> right, String key) {
    return join(right, key, INNER);
  }

  public Dataset<Row> join(Dataset<?> right, String key, String kind) {
    return join(right, new String[] {key}, kind);
  }

  public Dataset<Row> join(Dataset<?> right, String[] keys) {
    return join(right, keys, INNER);
  }

  public Dataset<Row> join(Dataset<?> right, String[] keys, String kind) {
    return rows(input -> Joins.using(input, right.relation(), Joins.kind(kind), List.of(keys)));
  }

  public Dataset<Row> join(Dataset<?> right, Seq<String> keys) {
    return join(right, strings(keys));
  }

  public Dataset<Row> join(Dataset<?> right, Seq<String> keys, String kind) {
    return join(right, strings(keys), kind);
  }

  public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> right, Column condition) {
    return joinWith(right, condition, INNER);
  }

  public <U> Dataset<Tuple2<T, U>> joinWith(Dataset<U> right, Column condition, String kind) {
    return rows(input ->
            Frames.joinWith(frame(), right.frame(), Joins.kind(kind), condition.syntax()))
        .as(Encoders.tuple(encoder(), right.encoder()));
  }

  public RelationalGroupedDataset groupBy(Column... keys) {
    return new RelationalGroupedDataset(this, Column.nodes(keys), null);
  }

  public RelationalGroupedDataset groupBy(Seq<Column> keys) {
    return groupBy(Column.array(keys));
  }

  public RelationalGroupedDataset groupBy(String key, String... keys) {
    return groupBy(pinned(key, keys));
  }

  public RelationalGroupedDataset groupBy(String key, Seq<String> keys) {
    return groupBy(key, strings(keys));
  }

  public RelationalGroupedDataset rollup(Column... keys) {
    return new RelationalGroupedDataset(this, Column.nodes(keys), Aggregations.rollup(keys.length));
  }

  public RelationalGroupedDataset rollup(Seq<Column> keys) {
    return rollup(Column.array(keys));
  }

  public RelationalGroupedDataset rollup(String key, String... keys) {
    return rollup(pinned(key, keys));
  }

  public RelationalGroupedDataset cube(Column... keys) {
    return new RelationalGroupedDataset(
        this, Column.nodes(keys), run(() -> Aggregations.cube(keys.length)));
  }

  public RelationalGroupedDataset cube(Seq<Column> keys) {
    return cube(Column.array(keys));
  }

  public RelationalGroupedDataset cube(String key, String... keys) {
    return cube(pinned(key, keys));
  }

  public Dataset<Row> agg(Column aggregate, Column... aggregates) {
    return groupBy().agg(aggregate, aggregates);
  }

  public Dataset<Row> agg(Column aggregate, Seq<Column> aggregates) {
    return groupBy().agg(aggregate, aggregates);
  }

  public Dataset<Row> agg(Map<String, String> functionByColumn) {
    return groupBy().agg(functionByColumn);
  }

  public <K> KeyValueGroupedDataset<K, T> groupByKey(MapFunction<T, K> key, Encoder<K> encoder) {
    return new KeyValueGroupedDataset<>(
        sparkSession(), run(() -> Groups.of(frame(), key::call, ObjectEncoder.of(encoder))));
  }

  public Dataset<Row> unpivot(
      Column[] ids, Column[] values, String nameColumn, String valueColumn) {
    return rows(
        input ->
            Reshaping.unpivot(
                input, Column.nodes(ids), Column.nodes(values), nameColumn, valueColumn));
  }

  public Dataset<Row> unpivot(Column[] ids, String nameColumn, String valueColumn) {
    return rows(
        input -> Reshaping.unpivot(input, Column.nodes(ids), null, nameColumn, valueColumn));
  }

  public Dataset<Row> melt(Column[] ids, Column[] values, String nameColumn, String valueColumn) {
    return unpivot(ids, values, nameColumn, valueColumn);
  }

  public Dataset<Row> melt(Column[] ids, String nameColumn, String valueColumn) {
    return unpivot(ids, nameColumn, valueColumn);
  }

  public Dataset<Row> describe(String... names) {
    return (names.length == 0
            ? this
            : select(Arrays.stream(names).map(Column::new).toArray(Column[]::new)))
        .summary("count", "mean", "stddev", "min", "max");
  }

  public Dataset<Row> summary(String... statistics) {
    return rows(
        input ->
            Reshaping.summary(
                input,
                statistics.length == 0
                    ? List.of("count", "mean", "stddev", "min", "25%", "50%", "75%", "max")
                    : List.of(statistics)));
  }

  public DataFrameNaFunctions na() {
    return new DataFrameNaFunctions(this);
  }

  public DataFrameStatFunctions stat() {
    return new DataFrameStatFunctions(toDF());
  }

  public Dataset<T> sort(Column... keys) {
    return same(input -> RowOperations.sort(input, Column.nodes(keys)));
  }

  public Dataset<T> sort(Seq<Column> keys) {
    return sort(Column.array(keys));
  }

  public Dataset<T> sort(String key, String... keys) {
    return sort(Column.named(key, keys));
  }

  public Dataset<T> sort(String key, Seq<String> keys) {
    return sort(key, strings(keys));
  }

  public Dataset<T> orderBy(Column... keys) {
    return sort(keys);
  }

  public Dataset<T> orderBy(Seq<Column> keys) {
    return sort(keys);
  }

  public Dataset<T> orderBy(String key, String... keys) {
    return sort(key, keys);
  }

  public Dataset<T> orderBy(String key, Seq<String> keys) {
    return sort(key, keys);
  }

  public Dataset<T> sortWithinPartitions(Column... keys) {
    return same(input -> RowOperations.sortWithinPartitions(input, Column.nodes(keys)));
  }

  public Dataset<T> sortWithinPartitions(Seq<Column> keys) {
    return sortWithinPartitions(Column.array(keys));
  }

  public Dataset<T> sortWithinPartitions(String key, String... keys) {
    return sortWithinPartitions(Column.named(key, keys));
  }

  public Dataset<T> limit(int count) {
    return same(input -> RowOperations.limit(input, 0, count));
  }

  public Dataset<T> offset(int count) {
    return same(input -> RowOperations.limit(input, count, Long.MAX_VALUE));
  }

  public Dataset<T> union(Dataset<T> other) {
    return same(input -> SetOperations.union(input, other.relation()));
  }

  public Dataset<T> unionAll(Dataset<T> other) {
    return union(other);
  }

  public Dataset<T> unionByName(Dataset<T> other) {
    return unionByName(other, false);
  }

  public Dataset<T> unionByName(Dataset<T> other, boolean allowMissingColumns) {
    return same(input -> SetOperations.unionByName(input, other.relation(), allowMissingColumns));
  }

  public Dataset<T> intersect(Dataset<T> other) {
    return same(input -> SetOperations.intersect(input, other.relation(), false));
  }

  public Dataset<T> intersectAll(Dataset<T> other) {
    return same(input -> SetOperations.intersect(input, other.relation(), true));
  }

  public Dataset<T> except(Dataset<T> other) {
    return same(input -> SetOperations.except(input, other.relation(), false));
  }

  public Dataset<T> exceptAll(Dataset<T> other) {
    return same(input -> SetOperations.except(input, other.relation(), true));
  }

  public Dataset<T> distinct() {
    return dropDuplicates();
  }

  public Dataset<T> dropDuplicates() {
    return dropDuplicates(columns());
  }

  public Dataset<T> dropDuplicates(String[] names) {
    return same(input -> Aggregations.dropDuplicates(input, List.of(names)));
  }

  public Dataset<T> dropDuplicates(Seq<String> names) {
    return dropDuplicates(strings(names));
  }

  public Dataset<T> dropDuplicates(String name, String... names) {
    return dropDuplicates(Seqs.of(name, List.of(names)).toArray(new String[0]));
  }

  public Dataset<T> sample(double fraction) {
    return sample(false, fraction);
  }

  public Dataset<T> sample(double fraction, long seed) {
    return sample(false, fraction, seed);
  }

  public Dataset<T> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, Samples.newSeed());
  }

  public Dataset<T> sample(boolean withReplacement, double fraction, long seed) {
    return derive(own -> Frames.sample(own, withReplacement, fraction, seed));
  }

  public Dataset<T>[] randomSplit(double[] weights) {
    return randomSplit(weights, Samples.newSeed());
  }

  public Dataset<T>[] randomSplit(double[] weights, long seed) {
    return Unchecked.cast(randomSplitAsList(weights, seed).toArray(new Dataset<?>[0]));
  }

  public List<Dataset<T>> randomSplitAsList(double[] weights, long seed) {
    return Frames.split(frame(), weights, seed).stream().map(part -> derive(own -> part)).toList();
  }

  public Dataset<T> repartition(int count) {
    return repartition(count, new Column[0]);
  }

  public Dataset<T> repartition(int count, Column... keys) {
    return same(
        input -> RowOperations.repartition(input, Frames.partitions(count), Column.nodes(keys)));
  }

  public Dataset<T> repartition(int count, Seq<Column> keys) {
    return repartition(count, Column.array(keys));
  }

  public Dataset<T> repartition(Column... keys) {
    return same(input -> RowOperations.repartition(input, 0, Column.nodes(keys)));
  }

  public Dataset<T> repartition(Seq<Column> keys) {
    return repartition(Column.array(keys));
  }

  public Dataset<T> repartitionByRange(int count, Column... keys) {
    return same(
        input ->
            RowOperations.repartitionByRange(input, Frames.partitions(count), Column.nodes(keys)));
  }

  public Dataset<T> repartitionByRange(Column... keys) {
    return same(input -> RowOperations.repartitionByRange(input, 0, Column.nodes(keys)));
  }

  public Dataset<T> coalesce(int count) {
    return hint("coalesce", count);
  }

  public Dataset<T> hint(String name, Object... parameters) {
    return same(
        input ->
            Frames.hint(
                input,
                name,
                Arrays.stream(parameters)
                    .map(
                        value ->
                            value instanceof String column
                                ? Node.column(column)
                                : Column.of(value).syntax())
                    .toList()));
  }

  public <U> Dataset<U> map(MapFunction<T, U> function, Encoder<U> encoder) {
    return derive(
        own ->
            own.transform(
                "map", objects -> objects.map(function::call), ObjectEncoder.of(encoder)));
  }

  public <U> Dataset<U> flatMap(FlatMapFunction<T, U> function, Encoder<U> encoder) {
    return derive(
        own ->
            own.transform(
                "flatMap", objects -> objects.flatMap(function, false), ObjectEncoder.of(encoder)));
  }

  public <U> Dataset<U> mapPartitions(MapPartitionsFunction<T, U> function, Encoder<U> encoder) {
    return derive(
        own ->
            own.transform(
                "mapPartitions",
                objects -> Mapping.partitions(objects, function::call, false),
                ObjectEncoder.of(encoder)));
  }

  public T reduce(ReduceFunction<T> function) {
    return act((driver, objects) -> Folds.reduce(driver, objects, function::call));
  }

  public void foreach(ForeachFunction<T> function) {
    act((driver, objects) -> driver.runJob(objects, Effects.<T>forEachRecord(function::call)));
  }

  public void foreachPartition(ForeachPartitionFunction<T> function) {
    act((driver, objects) -> driver.runJob(objects, Effects.<T>forEachPartition(function::call)));
  }

  public long count() {
    return run(frame()::count);
  }

  public boolean isEmpty() {
    return run(frame()::isEmpty);
  }

  public List<T> collectAsList() {
    return run(frame()::collect);
  }

  public Object collect() {
    return array(collectAsList());
  }

  public List<T> takeAsList(int count) {
    return run(() -> frame().take(count));
  }

  public Object take(int count) {
    return array(takeAsList(count));
  }

  public Object head(int count) {
    return take(count);
  }

  public Object tail(int count) {
    return array(run(() -> frame().tail(count)));
  }

  public T first() {
    return head();
  }

  public T head() {
    List<T> first = takeAsList(1);
    if (first.isEmpty()) {
      throw new NoSuchElementException("The Dataset is empty, so it has no first row.");
    }
    return first.get(0);
  }

  public Iterator<T> toLocalIterator() {
    return run(frame()::iterator);
  }

  /** Runs the shuffles that the rows need, when first called. */
  public RDD<T> rdd() {
    RDD<T> known = rdd;
    if (known == null) {
      known = sparkSession().sparkContext().create(driver -> run(frame()::decoded));
      rdd = known;
    }
    return known;
  }

  public Dataset<String> toJSON() {
    return select(functions.to_json(functions.struct(functions.col("*"))).as("value"))
        .as(Encoders.STRING());
  }

  public DataFrameWriter<T> write() {
    return new DataFrameWriter<>(this);
  }

  public JavaRDD<T> javaRDD() {
    return rdd().toJavaRDD();
  }

  public JavaRDD<T> toJavaRDD() {
    return javaRDD();
  }

  public Dataset<T> cache() {
    return persist();
  }

  public Dataset<T> persist() {
    return persist(StorageLevel.MEMORY_AND_DISK());
  }

  public Dataset<T> persist(StorageLevel level) {
    if (level.isValid()) {
      engine()
          .cache(
              relation().plan(),
              new dev.spindle.core.storage.StorageLevel(
                  level.useDisk(),
                  level.useMemory(),
                  level.useOffHeap(),
                  level.deserialized(),
                  level.replication()));
    }
    return this;
  }

  public StorageLevel storageLevel() {
    return engine()
        .cacheLevel(relation().plan())
        .map(
            level ->
                StorageLevel.apply(
                    level.useDisk(),
                    level.useMemory(),
                    level.useOffHeap(),
                    level.deserialized(),
                    level.replication()))
        .orElse(StorageLevel.NONE());
  }

  public Dataset<T> unpersist() {
    return unpersist(false);
  }

  /** No later query sees the cached rows, whatever {@code blocking} is. */
  public Dataset<T> unpersist(boolean blocking) {
    if (!sparkSession().sparkContext().isStopped()) {
      engine().uncache(relation().plan());
    }
    return this;
  }

  public Dataset<T> checkpoint() {
    return checkpoint(true);
  }

  public Dataset<T> checkpoint(boolean eager) {
    return derive(own -> Frames.checkpoint(own, eager, false));
  }

  public Dataset<T> localCheckpoint() {
    return localCheckpoint(true);
  }

  public Dataset<T> localCheckpoint(boolean eager) {
    return derive(own -> Frames.checkpoint(own, eager, true));
  }

  public void createTempView(String name) throws AnalysisException {
    createView(name, false, false);
  }

  public void createOrReplaceTempView(String name) {
    createView(name, false, true);
  }

  public void createGlobalTempView(String name) throws AnalysisException {
    createView(name, true, false);
  }

  public void createOrReplaceGlobalTempView(String name) {
    createView(name, true, true);
  }

  public void registerTempTable(String name) {
    createOrReplaceTempView(name);
  }

  @Override
  public String toString() {
    return frame == null ? super.toString() : Schemas.brief(relation().fields());
  }

  final Frame<T> frame() {
    return present(frame);
  }

  final Dataset<Row> rows(UnaryOperator<Relation> operation) {
    return derive(own -> Frame.of(own.session(), operation.apply(own.relation())));
  }

  private Dataset<T> same(UnaryOperator<Relation> operation) {
    return derive(own -> own.with(operation.apply(own.relation())));
  }

  private <U> Dataset<U> derive(Function<Frame<T>, Frame<U>> step) {
    return new Dataset<>(sparkSession(), run(() -> step.apply(frame())));
  }

  private <U> Dataset<U> selectTuples(TypedColumn<?, ?>... columns) {
    return select(columns)
        .as(
            Encoders.tupleOf(
                Arrays.stream(columns).map(TypedColumn::encoder).toArray(Encoder<?>[]::new)));
  }

  private <R> R act(RDD.Action<T, R> action) {
    return run(
        () -> frame().run(objects -> run(() -> action.run(frame().session().driver(), objects))));
  }

  private void createView(String name, boolean global, boolean replace) {
    run(
        () -> {
          List<String> parts = Identifiers.split(name);
          if (parts.size() > 1) {
            throw new AnalysisFailure("A temporary view's name has one part, unlike " + name + ".");
          }
          frame().session().views().create(parts.get(0), frame()::relation, global, replace);
          return name;
        });
  }

  private Engine engine() {
    return frame().session().engine();
  }

  private Column[] pinned(String first, String... others) {
    return Seqs.of(first, List.of(others)).stream().map(this::col).toArray(Column[]::new);
  }

  private Object array(List<T> objects) {
    Object array = Array.newInstance(frame().encoder().converter().javaClass(), objects.size());
    for (int index = 0; index < objects.size(); index++) {
      Array.set(array, index, objects.get(index));
    }
    return array;
  }

  private static Column text(String sql) {
    return new Column(new Node.Text(sql));
  }

  private static String[] strings(Seq<String> names) {
    return Seqs.list(names).toArray(new String[0]);
  }

  private static <R> R run(Callable<R> work) {
    return SqlErrors.translating(work);
  }

  private static <R> R present(@Nullable R part) {
    if (part == null) {
      throw SparkErrors.usedInTask("A Dataset");
    }
    return part;
  }
}
