package org.apache.spark.sql;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadAndWriteTest {
  private static SparkSession spark;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    spark =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", "false").getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @Test
  void cleansCsvIntoPartitionedParquetInTheOrderAskedFor() throws IOException {
    Path csv = Files.writeString(folder.resolve("in.csv"), "n,kind\n1,b\n4,a\n2,a\n,a\n3,b\n");
    String out = folder.resolve("out").toString();
    Dataset<Row> rows =
        spark.read().option("HEADER", true).option("inferSchema", true).csv(csv.toString());
    rows.na().drop().sortWithinPartitions(col("n").desc()).write().partitionBy("kind").save(out);
    assertThat(strings(spark.read().parquet(out).where(col("kind").equalTo("b"))))
        .containsExactly("[3,b]", "[1,b]");
    assertThatThrownBy(() -> rows.write().parquet(out))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("already exists");
    spark.read().load(out).where(col("n").gt(2)).write().mode(SaveMode.Overwrite).json(out);
    assertThat(strings(spark.read().json(out))).containsExactlyInAnyOrder("[a,4]", "[b,3]");
  }

  @Test
  void parsesDatasetsOfStrings() {
    Dataset<String> csv =
        spark.createDataset(List.of("a,b", "1,\"x\ny\"", "a,b", "2,z"), Encoders.STRING());
    assertThat(strings(spark.read().option("header", true).option("inferSchema", true).csv(csv)))
        .containsExactly("[1,x\ny]", "[2,z]");
    Dataset<String> json =
        spark.createDataset(List.of("{\"a\":\n1}", "{\"b\":true}"), Encoders.STRING());
    assertThat(strings(spark.read().json(json))).containsExactly("[1,null]", "[null,true]");
    assertThat(spark.read().json(json).toJSON().collectAsList())
        .containsExactly("{\"a\":1}", "{\"b\":true}");
  }

  @Test
  void readsAndWritesText() throws IOException {
    String out = folder.resolve("out").toString();
    spark
        .createDataset(List.of("é", "", "b"), Encoders.STRING())
        .coalesce(1)
        .write()
        .option("compression", "gzip")
        .option("lineSep", "\r\n")
        .text(out);
    assertThat(spark.read().textFile(out).collectAsList()).containsExactly("é", "", "b");
    assertThat(spark.read().option("wholetext", true).textFile(out).collectAsList())
        .containsExactly("é\r\n\r\nb\r\n");
    assertThatThrownBy(() -> spark.range(1).write().mode("append").text(out))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("one column, a string");
  }

  private static List<String> strings(Dataset<Row> rows) {
    return rows.collectAsList().stream().map(Row::toString).toList();
  }

  @Test
  void namesTheFileOfEachRow() throws IOException {
    Path first = Files.writeString(folder.resolve("a b.csv"), "1\n");
    Path second = Files.writeString(folder.resolve("c.csv"), "2\n3\n");
    Dataset<Row> rows = spark.read().csv(folder.toString()).toDF("n").where("n < 3");
    assertThat(strings(rows.withColumn("file", functions.input_file_name())))
        .containsExactlyInAnyOrder("[1," + first.toUri() + "]", "[2," + second.toUri() + "]");
    assertThat(strings(rows.where("input_file_name() like '%c.csv'"))).containsExactly("[2]");
    assertThat(strings(rows.groupBy(functions.input_file_name()).count())).hasSize(2);
    assertThat(rows.inputFiles())
        .containsExactlyInAnyOrder(first.toUri().toString(), second.toUri().toString());
    assertThatThrownBy(() -> rows.union(rows).select(functions.input_file_name()))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("right after reading");
  }

  @Test
  void emptyStringIsNoJsonNumber() {
    Dataset<String> json =
        spark.createDataset(List.of("{\"a\":1}", "{\"a\":\"\"}"), Encoders.STRING());
    assertThatThrownBy(() -> spark.read().json(json).collectAsList())
        .hasMessageContaining("which is no bigint");
    assertThat(strings(spark.read().option("mode", "PERMISSIVE").json(json)))
        .containsExactly("[1]", "[null]");
  }
}
