package dev.spindle.sql.frames;

import static org.apache.spark.sql.functions.*;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.*;
import org.apache.spark.sql.*;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.*;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Rows, encoders, RDDs and typed functions. */
final class ObjectCases extends Cases {
  private final Dataset<Person> people;
  private final Dataset<String> words;

  /** The letters of some words, and how many words there are. */
  static final class Letters extends Aggregator<String, Tuple2<Long, Long>, String> {
    private static final long serialVersionUID = 1;

    @Override
    public Tuple2<Long, Long> zero() {
      return new Tuple2<>(0L, 0L);
    }

    @Override
    public Tuple2<Long, Long> reduce(Tuple2<Long, Long> sums, String word) {
      return merge(sums, new Tuple2<>((long) word.length(), 1L));
    }

    @Override
    public Tuple2<Long, Long> merge(Tuple2<Long, Long> first, Tuple2<Long, Long> second) {
      return new Tuple2<>(first._1() + second._1(), first._2() + second._2());
    }

    @Override
    public String finish(Tuple2<Long, Long> sums) {
      return sums._1() + "/" + sums._2();
    }

    @Override
    public Encoder<Tuple2<Long, Long>> bufferEncoder() {
      return Encoders.tuple(Encoders.LONG(), Encoders.LONG());
    }

    @Override
    public Encoder<String> outputEncoder() {
      return Encoders.STRING();
    }
  }

  ObjectCases(SparkSession spark) {
    super(spark);
    people =
        spark.createDataset(
            List.of(Person.of("Ada", 30), Person.of("Bo", 41)), Encoders.bean(Person.class));
    words = spark.createDataset(Arrays.asList("a", "bb", "cc", "d"), Encoders.STRING());
    rows();
    encoders();
    functions();
    groups();
  }

  private void rows() {
    add(
        "values of every type",
        () ->
            table(
                "a boolean, b tinyint, c smallint, d float, e decimal(5,2), f decimal(30,3), g date, h timestamp, i timestamp_ntz, j interval day to second, k interval year to month",
                row(
                    true,
                    (byte) 1,
                    (short) 2,
                    0.1f,
                    new BigDecimal("1.005"),
                    new BigDecimal("123456789012345678901234.5"),
                    Date.valueOf("1500-03-01"),
                    Timestamp.valueOf("1800-01-02 03:04:05.678"),
                    LocalDateTime.of(2020, 1, 2, 3, 4),
                    Duration.ofSeconds(90),
                    Period.ofMonths(14))));
    add(
        "row accessors",
        () -> {
          Row first = nested.first();
          return List.of(
              first.getList(2),
              first.getJavaMap(3),
              first.getStruct(1).<Row>getAs("t"),
              first.fieldIndex("m"),
              first.mkString("|"),
              first.get(2) instanceof scala.collection.mutable.ArraySeq,
              first.getSeq(2).nonEmpty(),
              first.get(3) instanceof scala.collection.immutable.Map);
        });
    add(
        "row equality",
        () ->
            List.of(
                teams.first().equals(row("a", 1)),
                row(1).equals(row(1L)),
                row(Double.NaN).equals(row(Double.NaN)),
                row(new byte[] {1}, 1).equals(row(new byte[] {1}, 1)),
                row("a", 1, null, 2.5).hashCode(),
                row(1).anyNull()));
    add("null as an int", () -> row(null, 1).getInt(0));
    add("row of the wrong type", () -> table("a bigint", row(1)));
    add("row of the wrong length", () -> table("a int", row(1, 2)));

    add("decimal that does not fit", () -> table("a decimal(3,1)", row(new BigDecimal("1234"))));
    add(
        "rows through an RDD",
        () -> spark.createDataFrame(nested.javaRDD().repartition(2), nested.schema()));
    add("rows as keys", () -> staff.select("team").javaRDD().distinct().count());
    add(
        "java.time values",
        () -> {
          SparkSession modern = spark.newSession();
          modern.conf().set("spark.sql.datetime.java8API.enabled", true);
          return modern
              .range(1)
              .select(lit("2020-01-02").cast("date"), lit("2020-01-02 03:04:05").cast("timestamp"))
              .first();
        });
    add(
        "settings",
        () ->
            List.of(
                spark.conf().get("spark.sql.shuffle.partitions"),
                spark.conf().get("spark.sql.ansi.enabled"),
                spark.conf().get("none", "x"),
                spark.conf().getOption("none"),
                SparkSession.active().equals(spark),
                SparkSession.builder().getOrCreate().equals(spark)));
  }

  private void encoders() {
    add("beans as rows", () -> people);
    add("beans back", people::collectAsList);
    add(
        "beans from an RDD",
        () ->
            spark.createDataFrame(
                JavaSparkContext.fromSparkContext(spark.sparkContext())
                    .parallelize(Person.of("Cy", 5).getHomes()),
                Person.Home.class));
    add(
        "beans by name",
        () ->
            teams
                .select(col("floor").as("ZIP"), lit(0), col("team").as("city"))
                .as(Encoders.bean(Person.Home.class))
                .collectAsList());
    add("bean lacks a column", () -> teams.as(Encoders.bean(Person.Home.class)));
    add(
        "null in a primitive property",
        () ->
            people
                .withColumn("age", lit(null).cast("int"))
                .as(Encoders.bean(Person.class))
                .collectAsList());
    add(
        "widening",
        () ->
            List.of(
                teams.select("floor").as(Encoders.LONG()).collectAsList(),
                teams.select("floor").as(Encoders.STRING()).collectAsList()));
    add("narrowing", () -> spark.range(2).as(Encoders.INT()));
    add("too many columns for a value", () -> teams.as(Encoders.STRING()));
    add(
        "tuples",
        () -> teams.as(Encoders.tuple(Encoders.STRING(), Encoders.INT())).collectAsList());
    add(
        "tuples with beans",
        () ->
            spark.createDataset(
                List.of(new Tuple2<>(1, new Person.Home())),
                Encoders.tuple(Encoders.INT(), Encoders.bean(Person.Home.class))));
    add(
        "schemas of encoders",
        () ->
            Stream.of(
                    Encoders.INT(),
                    Encoders.DECIMAL(),
                    Encoders.scalaLong(),
                    Encoders.BINARY(),
                    Encoders.kryo(UUID.class))
                .map(encoder -> encoder.schema().toDDL())
                .toList());
    add(
        "serialized objects",
        () ->
            List.of(
                spark
                    .createDataset(List.of(new UUID(1, 2)), Encoders.javaSerialization(UUID.class))
                    .first(),
                spark
                    .createDataset(List.of(new Person.Home()), Encoders.kryo(Person.Home.class))
                    .repartition(2)
                    .first()));
    add(
        "typed select",
        () ->
            teams
                .select(col("team").as(Encoders.STRING()), col("floor").as(Encoders.INT()))
                .collectAsList());
    add(
        "collect gives a typed array",
        () ->
            List.of(
                ((String[]) words.collect()).length,
                ((Row[]) teams.take(2)).length,
                words.head(),
                words.isEmpty(),
                words.toLocalIterator().next()));
  }

  private void functions() {
    add("map", () -> people.map((MapFunction<Person, Integer>) Person::getAge, Encoders.INT()));
    add(
        "map to rows",
        () ->
            teams.map(
                (MapFunction<Row, Row>) team -> row(team.getInt(1) * 2),
                Encoders.row(StructType.fromDDL("twice int"))));
    add(
        "flatMap",
        () ->
            words.flatMap(
                (FlatMapFunction<String, String>) word -> List.of(word, word + "!").iterator(),
                Encoders.STRING()));
    add(
        "mapPartitions",
        () ->
            words
                .coalesce(1)
                .mapPartitions(
                    (MapPartitionsFunction<String, String>) all -> List.of(all.next()).iterator(),
                    Encoders.STRING()));
    add(
        "typed filter",
        () ->
            staff
                .filter((FilterFunction<Row>) one -> one.<Integer>getAs("id") > 4)
                .select(staff.col("name")));
    add("reduce", () -> spark.range(10000).reduce((ReduceFunction<Long>) Long::sum));
    add("reduce nothing", () -> spark.range(0).reduce((ReduceFunction<Long>) Long::sum));
    add("typed aggregator", () -> words.select(new Letters().toColumn().name("letters")));
    add(
        "aggregator by key",
        () ->
            words
                .groupByKey((MapFunction<String, Integer>) String::length, Encoders.INT())
                .agg(new Letters().toColumn())
                .toDF("key", "letters"));
    add(
        "aggregator as a function",
        () ->
            staff
                .filter(col("name").isNotNull())
                .groupBy("team")
                .agg(udaf(new Letters(), Encoders.STRING()).apply(col("name"))));
    add(
        "registered aggregator",
        () -> {
          spark.udf().register("letters", udaf(new Letters(), Encoders.STRING()));
          return words.limit(0).agg(callUDF("letters", col("value")));
        });
    add(
        "foreach",
        () -> {
          LongAccumulator total = spark.sparkContext().longAccumulator();
          spark.range(5).foreach((ForeachFunction<Long>) total::add);
          words
              .repartition(3)
              .foreachPartition((ForeachPartitionFunction<String>) all -> total.add(100));
          return total.value();
        });
  }

  private void groups() {
    KeyValueGroupedDataset<Integer, String> byLength =
        words.groupByKey((MapFunction<String, Integer>) String::length, Encoders.INT());
    add("group counts", byLength::count);
    add("group keys", byLength::keys);
    add(
        "mapGroups",
        () ->
            byLength.mapGroups(
                (MapGroupsFunction<Integer, String, String>)
                    (length, all) -> length + ":" + all.next().length(),
                Encoders.STRING()));
    add(
        "sorted groups",
        () ->
            byLength.flatMapSortedGroups(
                new Column[] {col("value").desc()},
                (FlatMapGroupsFunction<Integer, String, String>)
                    (length, all) -> List.of(all.next()).iterator(),
                Encoders.STRING()));
    add(
        "reduceGroups",
        () ->
            byLength
                .mapValues((MapFunction<String, Integer>) String::length, Encoders.INT())
                .reduceGroups((ReduceFunction<Integer>) Integer::sum)
                .toDF("key", "total"));
    add(
        "group aggregates",
        () -> byLength.agg(ObjectCases.<String, String>typed(max("value").as(Encoders.STRING()))));
    add(
        "names of reduced groups",
        () ->
            byLength
                .reduceGroups((ReduceFunction<String>) (first, second) -> first)
                .schema()
                .fieldNames()[0]);
    add(
        "keys that are tuples",
        () ->
            words
                .groupByKey(
                    (MapFunction<String, Tuple2<Integer, Boolean>>)
                        word -> new Tuple2<>(word.length(), true),
                    Encoders.tuple(Encoders.INT(), Encoders.BOOLEAN()))
                .count());
    add(
        "cogroup",
        () ->
            byLength.cogroup(
                teams.groupByKey(
                    (MapFunction<Row, Integer>) team -> team.getInt(1), Encoders.INT()),
                (CoGroupFunction<Integer, String, Row, String>)
                    (key, left, right) ->
                        List.of(key + " " + right.next().get(0) + " " + left.hasNext()).iterator(),
                Encoders.STRING()));
  }

  @SuppressWarnings("unchecked") // Column.as gives Object for the input's type.
  private static <T, U> TypedColumn<T, U> typed(TypedColumn<?, ?> column) {
    return (TypedColumn<T, U>) column;
  }
}
