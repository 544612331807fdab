package dev.spindle.sql.frames;

import static org.apache.spark.sql.functions.*;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.spark.sql.*;
import org.apache.spark.sql.types.*;

/**
 * Small programs on Spark's API alone, so that they run on Spark too. {@link #main} prints what
 * each gives, and {@code frame-cases.txt} holds what it printed on Spark 4.3.0.
 */
abstract class Cases {
  final SparkSession spark;
  final Dataset<Row> staff;
  final Dataset<Row> teams;
  final Dataset<Row> nested;
  private final Map<String, Callable<Object>> cases = new LinkedHashMap<>();

  Cases(SparkSession spark) {
    this.spark = spark;
    staff =
        table(
            "id int not null, name string, team string, pay double",
            row(1, "Ada", "a", 10.5),
            row(2, "Bo", "a", 20.0),
            row(3, "Cy", "b", 20.0),
            row(4, null, "b", null),
            row(5, "Eve", null, 7.25),
            row(6, "Flo", "a", Double.NaN));
    teams =
        table("team string not null, floor int not null", row("a", 1), row("b", 2), row("c", 3));
    nested =
        table(
            "id int, s struct<x:int,t:struct<y:string>>, a array<int>, m map<string,int>, r array<struct<k:string,v:int>>",
            row(
                1,
                row(5, row("p")),
                Arrays.asList(1, null, 3),
                Map.of("k", 1),
                List.of(row("q", 7))),
            row(2, null, List.of(), null, null));
  }

  public static void main(String[] args) throws java.io.IOException {
    try (SparkSession spark = session()) {
      all(spark)
          .forEach((name, program) -> System.out.println("== " + name + "\n" + outcome(program)));
    }
  }

  static SparkSession session() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.session.timeZone", "UTC")
        .getOrCreate();
  }

  static Map<String, Callable<Object>> all(SparkSession spark) {
    Map<String, Callable<Object>> all = new LinkedHashMap<>();
    for (Cases group :
        List.of(new ColumnCases(spark), new RelationCases(spark), new ObjectCases(spark))) {
      all.putAll(group.cases);
    }
    return all;
  }

  /** A Dataset is told by its schema and rows, and a failure by whether it came before any run. */
  static String outcome(Callable<Object> program) {
    try {
      Object result = program.call();
      if (result instanceof Dataset<?> rows) {
        return rows.schema().toDDL()
            + "\n"
            + rows.toDF().collectAsList().stream()
                .map(Row::toString)
                .sorted()
                .collect(Collectors.joining(" "));
      }
      return String.valueOf(result).strip();
    } catch (Exception e) {
      if (Boolean.getBoolean("cases.explain")) {
        e.printStackTrace();
      }
      return e instanceof AnalysisException ? "refused" : "failed";
    }
  }

  static String printed(Runnable action) {
    PrintStream before = System.out;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
    System.setOut(out);
    try {
      scala.Console.withOut(
          out,
          () -> {
            action.run();
            return true;
          });
    } finally {
      System.setOut(before);
    }
    return bytes.toString(StandardCharsets.UTF_8).replace("\n", "$\n");
  }

  static Row row(Object... values) {
    return RowFactory.create(values);
  }

  final Dataset<Row> table(String schema, Row... rows) {
    return spark.createDataFrame(List.of(rows), StructType.fromDDL(schema));
  }

  final void add(String name, Callable<Object> program) {
    cases.put(name, program);
  }
}
