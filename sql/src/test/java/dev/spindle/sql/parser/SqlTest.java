package dev.spindle.sql.parser;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.LongAccumulator;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest extends WithSession {
  @ParameterizedTest
  @ValueSource(strings = {"answers.txt", "report-answers.txt"})
  void givesTheAnswersThatSparkGave(String file) throws IOException {
    List<String> lines = resource(Answers.class, file).lines().toList();
    SparkSession session = spark.newSession();
    SoftAssertions softly = new SoftAssertions();
    for (int line = 0; line < lines.size(); line += 2) {
      softly
          .assertThat(Answers.of(session, lines.get(line)))
          .as(lines.get(line))
          .isEqualTo(lines.get(line + 1).strip());
    }
    softly.assertAll();
  }

  @Test
  void aSyntaxErrorShowsItsPosition() {
    assertThatThrownBy(() -> spark.sql("select 'a\nb',\n  1 from range(1) where where id"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(
            "line 3, column 31:\n  1 from range(1) where where id\n" + " ".repeat(30) + "^");
    assertThatThrownBy(() -> spark.sql("select 'open"))
        .hasMessageContaining("never closed, at line 1, column 8");
    assertThatThrownBy(() -> spark.sql("select (1"))
        .hasMessageContaining("ends too early, at line 1, column 10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
      insert into t values (1); INSERT
      create table t (a int); CREATE TEMPORARY VIEW
      select * from range(1) sort by id; SORT BY
      select * from range(1) distribute by id; DISTRIBUTE BY
      select * from range(1) tablesample (10 percent); TABLESAMPLE
      select * from range(1) pivot (sum(id) for id in (1)); PIVOT
      select false = 1 in (2); parentheses
      select '${unset}'; ${unset}
      select * except (s.a) from (select named_struct('a', 1) s); nested field
      select * from range(1) a full join range(1) b on a.id in (select 1); ON of an outer
      select -id id from range(1) qualify rank() over (order by id) = 1; both an alias and a column
      with recursive r as (select 1) select * from r; WITH RECURSIVE
      select array_sort(array(1), (x, y) -> 0); lambda in `array_sort`
      select 1 | 2 + 4; parentheses
      select 1 > all (select 1); ALL
      select interval 1 month 1 day; mixes
      select * from range(1) a, lateral (select a.id); LATERAL
      select (select b.id from range(1) b where b.id = a.id limit 1) from range(1) a; LIMIT
      select (select a.id from range(1) b) from range(1) a; its own WHERE
      """)
  void whatIsNotSupportedIsRefusedByName(String statement, String name) {
    assertThatThrownBy(() -> spark.sql(statement))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(name);
  }

  @Test
  void parametersStayValues() {
    String hostile = "' or 1 = 1 -- :n ?";

    assertThat(
            spark
                .sql("select :text, ':n', :n + :n", Map.<String, Object>of("text", hostile, "n", 2))
                .first())
        .isEqualTo(RowFactory.create(hostile, ":n", 4));
    assertThat(
            spark
                .sql("select -id from range(3) order by ?, id limit ?", new Object[] {1, 1})
                .first()
                .getLong(0))
        .isZero();
    assertThatThrownBy(() -> spark.sql("select ?, ?", new Object[] {1}))
        .hasMessageContaining("No value was given for this parameter, at line 1, column 11");
  }

  @Test
  void dataFramesTakeExpressionsAsText() {
    assertThat(
            spark
                .range(5)
                .filter("id > 2 and id % 2 = 0")
                .selectExpr("*", "id * 2 as twice")
                .withColumn("next", expr("twice + 1"))
                .collectAsList())
        .containsExactly(RowFactory.create(4L, 8L, 9L));
    assertThatThrownBy(() -> spark.range(5).filter("id > 2 from t"))
        .hasMessageContaining("Expected one expression");
  }

  @Test
  void aFilterInTextMayHaveSubqueries() {
    spark.range(2, 4).toDF("wanted").createOrReplaceTempView("chosen");
    assertThat(
            spark
                .range(5)
                .filter(
                    "id in (select wanted from chosen) and id < (select max(wanted) from chosen)")
                .collectAsList())
        .containsExactly(2L);
  }

  @Test
  void aViewFollowsADataFrameThatReplacesWhatItReads() {
    spark.range(1).createOrReplaceTempView("source");
    spark.sql("create temp view counted as select count(*) from source");
    spark.range(3).createOrReplaceTempView("source");
    assertThat(spark.table("counted").first().getLong(0)).isEqualTo(3);
    spark.sql("create temp view copied as select * from source");
    spark.sql("create or replace temp view source as select 'a' as id");
    assertThatThrownBy(() -> spark.table("copied")).hasMessageContaining("Create it again");
  }

  @Test
  void aViewOfFilesSeesNewOnesUnlessItIsCached(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("1"), "a");
    spark.sql("create temp view lines as select * from text.`" + folder + "`");
    spark.sql("create temp view above as select * from lines");
    Files.writeString(folder.resolve("2"), "b");
    spark.sql("cache table above");
    Files.writeString(folder.resolve("3"), "c");
    assertThat(spark.table("lines").count()).isEqualTo(3);
    assertThat(spark.table("above").count()).isEqualTo(2);
  }

  @Test
  void aCachedViewIsComputedOnceAndAtOnce() {
    LongAccumulator calls = spark.sparkContext().longAccumulator();
    UDF1<Long, Long> counting =
        id -> {
          calls.add(1);
          return id;
        };
    spark.udf().register("counting", counting, DataTypes.LongType);
    spark.sql("cache table kept as select counting(id) as id from range(4)");
    assertThat(calls.value()).isEqualTo(4);
    assertThat(spark.sql("select sum(id) from kept").first().getLong(0)).isEqualTo(6);
    assertThat(calls.value()).isEqualTo(4);
    spark.sql("uncache table kept");
    assertThat(spark.catalog().isCached("kept")).isFalse();
  }

  @Test
  void aBuiltInFunctionWinsOverAUsersOfItsName() {
    spark.udf().register("lower", (UDF1<String, String>) text -> "mine", DataTypes.StringType);
    assertThat(spark.sql("select lower('A')").first().getString(0)).isEqualTo("a");
  }

  @Test
  void aHintBroadcastsItsTable() {
    SparkSession session = spark.newSession();
    session.sql("set spark.sql.autoBroadcastJoinThreshold = -1");
    String query = "explain select %s distinct id from range(9) a join range(9) b using (id)";
    assertThat(session.sql(query.formatted("/*+ merge(a), BROADCAST(B) */")).first().getString(0))
        .containsIgnoringCase("broadcast");
    assertThat(session.sql(query.formatted("")).first().getString(0))
        .doesNotContainIgnoringCase("broadcast");
  }

  @Test
  void statementsManageViewsAndSettings() {
    spark.sql("create temporary view numbers as select id from range(3);");
    spark.sql("set spark.sql.session.timeZone = Asia/Tokyo");

    assertThat(spark.sql("select cast(timestamp_seconds(0) as string)").first().getString(0))
        .isEqualTo("1970-01-01 09:00:00");
    assertThat(spark.sql("describe numbers").collectAsList())
        .containsExactly(RowFactory.create("id", "bigint"));
    assertThat(spark.sql("show views").collectAsList()).contains(RowFactory.create("numbers"));
    assertThat(spark.sql("explain select * from numbers where id = 1").first().getString(0))
        .contains("Scan range(0, 3, 1) [id] where (id = 1)");
    spark.conf().unset("spark.sql.session.timeZone");
  }

  @Test
  void aScriptIsCutOnlyAtItsOwnSemicolons() {
    assertThat(Sql.split("select ';' -- ;\n;; /* ; */\n  select `;`"))
        .containsExactly("select ';' -- ;\n", "\n\n  select `;`");
  }
}
