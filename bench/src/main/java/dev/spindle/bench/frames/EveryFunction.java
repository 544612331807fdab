package dev.spindle.bench.frames;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.grouping;
import static org.apache.spark.sql.functions.grouping_id;
import static org.apache.spark.sql.functions.hex;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.map;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.rand;
import static org.apache.spark.sql.functions.spark_partition_id;
import static org.apache.spark.sql.functions.split;
import static org.apache.spark.sql.functions.when;

import dev.spindle.bench.job.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Calls every function on nulls and edge values, and prints each call's type and values. Spark and
 * Spindle print the same. With the argument {@code names} it also prints the columns' names.
 */
public final class EveryFunction {
  private static final String COLUMNS =
      "id int, b boolean, i int, n int, l bigint, x double, p decimal(7,2), s string, d date,"
          + " t timestamp, a string, j string";

  /** Values are between bars, and a question mark is null. */
  private static final String ROWS =
      """
      1|true|7|2|25|2.675|1.25|Hello World|2024-02-29|2024-02-29 13:04:05.123456|3 1 2|{"a":"x","b":[1,2]}
      2|false|0|-1|0|-0.0|0||1970-01-01|1969-12-31 15:59:59.5|1 ? 1|{"a":1.5,"b":[]}
      3|?|?|?|?|?|?|?|?|?|?|?
      4|true|2147483647|2|9223372036854775807|NaN|99999.99| a,b,,c |2023-01-31|2024-03-10 03:30:00|7|{"a":null}
      5|false|-2147483648|5|-9223372036854775808|-1e300|-2.5|héllo 日本😀|1500-06-15|2024-11-03 01:30:00|?|{"a":
      6|true|-15|1|-1234567890123|0.5|-0.05|12|9999-12-31|2023-12-31 23:59:59|0 -4|[]
      """;

  private final boolean printsNames;

  private final Consumer<String> out;

  EveryFunction(boolean printsNames, Consumer<String> out) {
    this.out = out;
    this.printsNames = printsNames;
  }

  public static void main(String[] args) {
    new EveryFunction(List.of(args).contains("names"), System.out::println)
        .run(SparkSession.builder());
  }

  /** The same as a job, whose answer stands for all lines. */
  public static Job job() {
    return Job.computing(
        "every-function",
        run -> {
          List<String> lines = new ArrayList<>();
          new EveryFunction(false, lines::add).run(SparkSession.builder());
          return lines.size() + " " + lines.hashCode();
        });
  }

  void run(SparkSession.Builder builder) {
    SparkSession spark =
        builder
            .appName("every function")
            .config("spark.sql.session.timeZone", "America/Los_Angeles")
            .config("spark.sql.shuffle.partitions", "2")
            .getOrCreate();
    try {
      printAll(table(spark));
    } finally {
      spark.stop();
    }
  }

  private void printAll(Dataset<Row> table) {
    print("operators", table.select(columns(EveryFunctionCalls.operators())));
    print("choices", table.select(columns(EveryFunctionCalls.choices())));
    print("numbers", table.select(columns(EveryFunctionCalls.numbers())));
    print("strings", table.select(columns(EveryFunctionCalls.strings())));
    print("times", table.select(columns(EveryFunctionCalls.times())));
    print("collections", table.select(columns(EveryFunctionCalls.collections())));
    print("lambdas", table.select(columns(EveryFunctionCalls.lambdas())));
    print("json", table.select(columns(EveryFunctionCalls.json())));
    print(
        "partitions",
        table
            .sparkSession()
            .range(0, 7, 1, 3)
            .select(monotonically_increasing_id(), spark_partition_id(), rand(1)));
    for (Column generator : EveryFunctionCalls.generators()) {
      print("generator", table.select(col("id"), generator));
    }
    for (Column aggregate : EveryFunctionCalls.aggregates()) {
      print("aggregate", table.agg(aggregate));
    }
    print(
        "grouping",
        table.rollup("b").agg(grouping("b"), grouping_id().as("level")).orderBy("level", "b"));
    List<Column> windows = new ArrayList<>(List.of(col("id")));
    for (Column call : EveryFunctionCalls.windows()) {
      windows.add(call.over(Window.partitionBy("b").orderBy("n", "id")));
    }
    print("windows", table.select(columns(windows)).orderBy("id"));
    for (Column order : EveryFunctionCalls.orders()) {
      print("order", broadcast(table).orderBy(order, col("id")).select("id"));
    }
    for (Column failure : EveryFunctionCalls.failures()) {
      try {
        print("failure", table.select(failure));
      } catch (Exception e) {
        out.accept("fails");
      }
    }
  }

  /** One partition, so that the order of the rows is the same everywhere. */
  private static Dataset<Row> table(SparkSession spark) {
    StructField[] fields = StructType.fromDDL(COLUMNS).fields();
    StructType texts = new StructType();
    for (StructField field : fields) {
      texts = texts.add(field.name(), DataTypes.StringType);
    }
    List<Row> rows =
        ROWS.lines()
            .map(
                line ->
                    RowFactory.create(
                        Arrays.stream(line.split("\\|", -1))
                            .map(text -> text.equals("?") ? null : text)
                            .toArray()))
            .toList();
    return spark
        .createDataFrame(
            JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, 1), texts)
        .select(
            Arrays.stream(fields)
                .map(field -> col(field.name()).cast(field.dataType()))
                .toArray(Column[]::new))
        .withColumn("a", split(col("a"), " ").try_cast("array<int>"))
        .withColumn("m", when(col("b"), map(lit("k"), col("n"), lit("j"), col("id"))));
  }

  private void print(String group, Dataset<Row> result) {
    StructField[] fields = result.schema().fields();
    String[] names =
        IntStream.range(0, fields.length).mapToObj(index -> "c" + index).toArray(String[]::new);
    Column[] texts = new Column[fields.length];
    for (int index = 0; index < fields.length; index++) {
      boolean binary = fields[index].dataType().equals(DataTypes.BinaryType);
      texts[index] = binary ? hex(col(names[index])) : col(names[index]).cast("string");
    }
    List<Row> rows = result.toDF(names).select(texts).collectAsList();
    for (int index = 0; index < fields.length; index++) {
      int column = index;
      out.accept(
          "%s %d\t%s\t%s%s"
              .formatted(
                  group,
                  index,
                  fields[index].dataType().catalogString(),
                  rows.stream()
                      .map(row -> String.valueOf(row.get(column)))
                      .collect(Collectors.joining("|")),
                  printsNames
                      ? "\t" + fields[index].name() + (fields[index].nullable() ? "" : " not null")
                      : ""));
    }
  }

  private static Column[] columns(List<Column> calls) {
    return calls.toArray(new Column[0]);
  }
}
