package dev.spindle.sql.parser;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A statement's answer as one line. Run on Spark with a file of statements, one on each line, this
 * prints a file such as {@code answers.txt}.
 */
public final class Answers {
  private Answers() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      for (String statement : Files.readAllLines(Path.of(args[0]))) {
        System.out.println(statement + "\n  " + of(spark, statement));
      }
    }
  }

  static String of(SparkSession spark, String statement) {
    try {
      Dataset<Row> result = spark.sql(statement);
      Stream<String> rows =
          result.collectAsList().stream().map(row -> row.toString().replace("\n", "\\n"));
      boolean ordered = statement.matches(".*order by [^)]*(\\([^)]*\\)[^)]*)*");
      return result.schema().catalogString().replace("\n", "\\n")
          + " "
          + (ordered ? rows : rows.sorted()).toList();
    } catch (Exception e) {
      return e instanceof AnalysisException ? "refused" : "failed";
    }
  }
}
