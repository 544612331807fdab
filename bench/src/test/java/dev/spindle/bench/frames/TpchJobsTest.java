package dev.spindle.bench.frames;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.bench.job.Run;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TpchJobsTest {
  private static Run run;

  @BeforeAll
  static void writeTables(@TempDir Path folder) {
    SparkSession session =
        SparkSession.builder().master("local[2]").config("spark.ui.enabled", "false").getOrCreate();
    run =
        new Run(
            new JavaSparkContext(session.sparkContext()), folder + "/in", folder + "/out", 0.01);
    TpchJobs.TABLES.writer().accept(run);
  }

  @AfterAll
  static void stop() {
    run.session().stop();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest(name = "query {0}")
  @MethodSource("queries")
  void givesThePublishedResult(int query) throws IOException {
    List<String> expected = published(query);
    List<Row> rows = TpchJobs.query(run, query);

    assertThat(rows).hasSameSizeAs(expected);
    for (int line = 0; line < rows.size(); line++) {
      String[] cells = expected.get(line).replaceFirst("\\|$", "").split("\\|", -1);
      Row row = rows.get(line);
      assertThat(row.size()).isEqualTo(cells.length);
      for (int column = 0; column < cells.length; column++) {
        if (row.get(column) instanceof BigDecimal value) {
          BigDecimal wanted = new BigDecimal(cells[column]);
          // The published averages and quotients are rounded, to two places or more.
          int scale = Math.min(value.scale(), Math.max(2, wanted.scale()));
          assertThat(value.setScale(scale, RoundingMode.HALF_UP))
              .as("%s", row)
              .isEqualByComparingTo(wanted.setScale(scale, RoundingMode.HALF_UP));
        } else {
          assertThat(String.valueOf(row.get(column))).as("%s", row).isEqualTo(cells[column]);
        }
      }
    }
  }

  private static List<String> published(int query) throws IOException {
    try (InputStream file = TpchTable.class.getResourceAsStream("queries/q" + query + ".result")) {
      return new String(file.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .toList();
    }
  }
}
