package dev.spindle.sql.frames;

import static org.apache.spark.sql.functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.sql.*;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class DatasetTest {
  private static final int MANY = 30_000;

  private static SparkSession spark;

  /** A bean whose one property has a type variable, and a setter that returns the bean. */
  public static class Box<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private transient T content;

    public T getContent() {
      return content;
    }

    public Box<T> setContent(T content) {
      this.content = content;
      return this;
    }
  }

  public static class Tags extends Box<Set<String>> {
    private static final long serialVersionUID = 1;
  }

  public static class Chain {
    public Chain getNext() {
      return this;
    }
  }

  @BeforeAll
  static void open() {
    spark = Cases.session();
  }

  @AfterAll
  static void close() {
    spark.stop();
  }

  @TestFactory
  Stream<DynamicTest> eachCaseGivesWhatItGivesOnSpark() throws IOException {
    Map<String, String> expected = new LinkedHashMap<>();
    try (InputStream in = getClass().getResourceAsStream("/frame-cases.txt")) {
      for (String entry :
          new String(in.readAllBytes(), StandardCharsets.UTF_8).substring(3).split("\n== ", -1)) {
        int end = entry.indexOf('\n');
        expected.put(entry.substring(0, end), entry.substring(end).strip());
      }
    }
    Map<String, Callable<Object>> cases = Cases.all(spark);
    assertThat(cases.keySet()).containsExactlyElementsOf(expected.keySet());
    return cases.entrySet().stream()
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.getKey(),
                    () ->
                        assertThat(Cases.outcome(entry.getValue()).strip())
                            .as(entry.getKey())
                            .isEqualTo(expected.get(entry.getKey()))));
  }

  @Test
  void anUnknownColumnNamesTheNearest() {
    Dataset<Row> orders = spark.range(1).select(col("id").as("amount"), col("id").as("a.b"));
    assertThatThrownBy(() -> orders.filter(col("amuont").gt(1)))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("Did you mean `amount`?");
    assertThatThrownBy(() -> orders.col("amuont"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("Did you mean `amount`?");
    assertThatThrownBy(() -> orders.select("a.b")).hasMessageContaining("backticks: `a.b`");
  }

  @Test
  void aSelfJoinKeepsEachSidesColumnsApart() {
    Dataset<Long> all = spark.range(4);
    Dataset<Long> high = all.filter(col("id").gt(1));
    assertThat(
            all.join(high, all.col("id").gt(high.col("id")))
                .select(high.col("id"), all.col("id"))
                .collectAsList())
        .containsExactly(RowFactory.create(2L, 3L));
    assertThat(all.join(high, "id", "left").filter(high.col("id").isNull()).count()).isEqualTo(2);
    Dataset<Long> low = all.filter(col("id").lt(2));
    assertThatThrownBy(() -> low.crossJoin(high).select(all.col("id")))
        .hasMessageContaining("both sides of a self-join");
  }

  @Test
  void aggregatesAndWindowsCanBeInLaterFiltersAndSorts() {
    Dataset<Row> totals =
        spark.range(7).groupBy(col("id").mod(3)).agg(sum("id").as("total")).drop("none");
    assertThat(
            totals
                .filter(count("*").lt(3))
                .orderBy(max("id").plus(col("total")).desc())
                .select("total")
                .as(Encoders.LONG())
                .collectAsList())
        .containsExactly(7L, 5L);
    assertThat(
            spark
                .range(3)
                .orderBy(row_number().over(Window.orderBy(col("id").desc())))
                .collectAsList())
        .containsExactly(2L, 1L, 0L);
  }

  @Test
  void aNullIsNeverReadAsZero() {
    assertThatThrownBy(
            () ->
                spark.createDataFrame(
                    List.of(RowFactory.create(null, 1)),
                    StructType.fromDDL("a int not null, b int")))
        .hasMessageContaining("`a` is null");
  }

  @Test
  void aDroppedColumnIsReadFromTheCache() {
    LongAccumulator calls = spark.sparkContext().longAccumulator();
    Column counted =
        udf(
                (UDF1<Long, Long>)
                    id -> {
                      calls.add(1);
                      return -id;
                    },
                DataTypes.LongType)
            .apply(col("id"));
    Dataset<Row> cached =
        spark.range(5).select(counted.as("down"), col("id").plus(1).as("up")).cache();
    assertThat(cached.count()).isEqualTo(5);
    assertThat(cached.select("up").orderBy("down").first().getLong(0)).isEqualTo(5);
    assertThat(calls.value()).isEqualTo(5);
    cached.unpersist();
  }

  @Test
  void aUserFunctionOfConstantsRunsForEachRow() {
    Column fresh =
        udf((UDF0<String>) () -> UUID.randomUUID().toString(), DataTypes.StringType).apply();
    UserDefinedFunction salted =
        udf((UDF1<Object, String>) any -> UUID.randomUUID().toString(), DataTypes.StringType);
    Dataset<Row> ids =
        spark
            .range(50)
            .withColumn("one", lit(1))
            .select(
                upper(fresh).as("a"),
                salted.apply(col("one")).as("b"),
                salted.apply(current_timestamp()).as("c"));
    assertThat(ids.agg(countDistinct("a"), countDistinct("b"), countDistinct("c")).first())
        .isEqualTo(RowFactory.create(50, 50, 50));
  }

  @Test
  void anAggregatorMergesManyGroupsFromSqlToo() {
    spark.udf().register("letters", udaf(new ObjectCases.Letters(), Encoders.STRING()));
    Dataset<Row> totals =
        spark
            .range(MANY)
            .selectExpr("id % 10000 AS k", "'ab' AS word")
            .groupBy("k")
            .agg(expr("letters(word) AS total"));
    assertThat(totals.groupBy("total").count().toJSON().collectAsList())
        .containsExactly("{\"total\":\"6/3\",\"count\":10000}");
  }

  @Test
  void generatedValuesFollowTheirOwnPartitions() {
    Dataset<Row> drawn = spark.range(0, 1000, 1, 2).withColumn("r", rand(1));
    assertThat(
            drawn
                .filter(col("r").lt(0.5))
                .union(drawn.filter(col("r").geq(0.5)))
                .select("id")
                .distinct()
                .count())
        .isEqualTo(1000);
    Dataset<Long> ids =
        spark.range(0, 4, 1, 2).select(monotonically_increasing_id()).as(Encoders.LONG());
    assertThat(ids.union(ids).distinct().count()).isEqualTo(4);
    assertThat(ids.coalesce(1).collectAsList()).containsExactly(0L, 1L, 1L << 33, (1L << 33) + 1);
  }

  @Test
  void longChainsOfStepsWork() {
    Dataset<Row> wide = spark.range(2).toDF("c0");
    Dataset<Row> tall = wide;
    for (int step = 1; step <= 200; step++) {
      wide = wide.withColumn("c" + step, col("c" + (step - 1)).plus(1));
      tall = tall.union(spark.range(0, 1, 1, 1).toDF());
    }
    assertThat(wide.select("c200").filter(col("c0").equalTo(1)).first().getLong(0)).isEqualTo(201);
    assertThat(tall.count()).isEqualTo(202);
    Dataset<Row> last = wide;
    assertThatThrownBy(() -> last.filter(col("c2000").isNull()))
        .isInstanceOf(AnalysisException.class);
  }

  @Test
  void anObjectThatAFunctionReusesIsReadBeforeItChanges() {
    Dataset<Person.Home> homes =
        spark
            .range(1)
            .flatMap(
                (FlatMapFunction<Long, Person.Home>)
                    unused -> {
                      Person.Home home = new Person.Home();
                      return LongStream.range(0, MANY)
                          .mapToObj(
                              zip -> {
                                home.setZip(zip);
                                return home;
                              })
                          .iterator();
                    },
                Encoders.bean(Person.Home.class));
    assertThat(homes.agg(countDistinct("zip")).first().getLong(0)).isEqualTo(MANY);
  }

  @Test
  void groupsSpanBatchesAndMayBeLeftUnread() {
    MapFunction<Long, Long> key = id -> id % 3 == 0 ? null : id % 3;
    KeyValueGroupedDataset<Long, Long> groups = spark.range(MANY).groupByKey(key, Encoders.LONG());
    MapGroupsFunction<Long, Long, String> countSome =
        (group, ids) -> group + ":" + (group == null ? -1 : sizeOf(ids));
    assertThat(groups.mapGroups(countSome, Encoders.STRING()).collectAsList())
        .containsExactlyInAnyOrder("null:-1", "1:10000", "2:10000");
    CoGroupFunction<Long, Long, Long, String> countBoth =
        (group, left, right) ->
            List.of(group + ":" + sizeOf(right) + ":" + sizeOf(left)).iterator();
    assertThat(
            spark
                .range(2)
                .groupByKey(key, Encoders.LONG())
                .cogroup(groups, countBoth, Encoders.STRING())
                .collectAsList())
        .containsExactlyInAnyOrder("null:10000:1", "1:10000:1", "2:10000:0");
  }

  @Test
  void rowsKeepTheirSchemaThroughAShuffle() {
    Dataset<Row> rows = spark.range(2).select(col("id").as("a b"), array(col("id")).as("ids"));
    for (Dataset<Row> frame : List.of(rows, rows.select("a b"))) {
      assertThat(frame.javaRDD().repartition(2).collect())
          .hasSize(2)
          .allSatisfy(row -> assertThat(row.schema()).isEqualTo(frame.schema()));
    }
  }

  @Test
  void beansMayBeGenericAndFluent() {
    Tags tags = new Tags();
    tags.setContent(Set.of("a"));
    assertThat(spark.createDataset(List.of(tags), Encoders.bean(Tags.class)).first().getContent())
        .containsExactly("a");
    assertThatThrownBy(() -> Encoders.bean(Chain.class)).hasMessageContaining("contains itself");
    assertThatThrownBy(() -> Encoders.bean(Box.class)).hasMessageContaining("java.lang.Object in");
  }

  @Test
  void samplesAndSplitsHaveTheirSizes() {
    assertThat(spark.range(MANY).sample(true, 2.0, 1).count()).isBetween(59_000L, 61_000L);
    List<Dataset<Long>> parts =
        spark.range(MANY).repartition(3).randomSplitAsList(new double[] {1, 1}, 2);
    assertThat(parts.get(0).union(parts.get(1)).agg(count("*"), countDistinct("id")).first())
        .isEqualTo(RowFactory.create(MANY, MANY));
    assertThat((Long[]) spark.range(0, MANY, 1, 2).tail(MANY - 1)).startsWith(1L).hasSize(MANY - 1);
  }

  @Test
  void aCheckpointIsNotComputedAgain(@TempDir Path folder) {
    spark.sparkContext().setCheckpointDir(folder.toString());
    Dataset<String> saved =
        spark
            .range(3)
            .map((MapFunction<Long, String>) id -> UUID.randomUUID().toString(), Encoders.STRING())
            .checkpoint();
    assertThat(saved.union(saved).distinct().count()).isEqualTo(3);
  }

  @Test
  void aDatasetInsideATaskSaysWhatToDo() {
    Dataset<Long> other = spark.range(1);
    assertThatThrownBy(
            () ->
                spark
                    .range(1)
                    .map((MapFunction<Long, Long>) id -> other.count(), Encoders.LONG())
                    .count())
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("Use a join instead");
  }

  @Test
  void aSettingThatWouldChangeAnswersIsRefused() {
    RuntimeConfig conf = spark.newSession().conf();
    assertThatThrownBy(() -> conf.set("spark.sql.ansi.enabled", false))
        .hasMessageContaining("try_cast");
    assertThatThrownBy(() -> conf.set("spark.sql.session.timeZone", "Mars/Olympus"))
        .hasMessageContaining("Europe/Oslo");
    assertThat(conf.get("spark.sql.session.timeZone")).isEqualTo("UTC");
    assertThatThrownBy(() -> conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY"))
        .hasMessageContaining("yy means");
    assertThat(conf.get("spark.sql.autoBroadcastJoinThreshold")).isEqualTo("10485760b");
  }

  private static int sizeOf(Iterator<?> values) {
    int count = 0;
    for (; values.hasNext(); values.next()) {
      count++;
    }
    return count;
  }

  @Test
  void groupsByTimeWindows() {
    Dataset<Row> times =
        spark
            .range(4)
            .select(
                when(col("id").lt(3), timestamp_seconds(col("id").multiply(400).minus(1))).as("t"));
    Column[] spans = {
      col("window.start").cast("long"), col("window.end").cast("long"), col("count")
    };
    assertThat(times.groupBy(window(col("t"), "10 minutes")).count().select(spans).collectAsList())
        .map(Row::toString)
        .containsExactlyInAnyOrder("[-600,0,1]", "[0,600,1]", "[600,1200,1]");
    Column sliding = window(col("t"), "1 minute 540000 milliseconds", "5 minutes", "100 seconds");
    assertThat(times.groupBy(sliding).count().select(spans).collectAsList())
        .map(Row::toString)
        .containsExactlyInAnyOrder(
            "[-500,100,1]", "[-200,400,2]", "[100,700,1]", "[400,1000,1]", "[700,1300,1]");
    assertThat(times.select(sliding.getField("start"), sliding.getField("end")).count())
        .isEqualTo(6);
    assertThatThrownBy(() -> times.select(window(col("t"), "1 month")))
        .hasMessageContaining("not '1 month'");
  }
}
