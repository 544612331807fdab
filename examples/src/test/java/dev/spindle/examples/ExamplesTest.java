package dev.spindle.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  @TempDir Path folder;

  @BeforeAll
  static void runLocally() {
    System.setProperty("spark.master", "local[2]");
  }

  @AfterAll
  static void forgetMaster() {
    System.clearProperty("spark.master");
  }

  @Test
  void wordCount() throws IOException {
    WordCount.main(new String[] {input("text", " to be\tor  not", "", "to\u00A0be café"), out()});
    assertThat(output()).containsExactlyInAnyOrder("to\t2", "be\t2", "or\t1", "not\t1", "café\t1");
  }

  @Test
  void sort() throws IOException {
    List<String> lines =
        new Random(1).longs(1_000).mapToObj(number -> Long.toUnsignedString(number, 36)).toList();
    Sort.main(new String[] {input("records", lines.toArray(String[]::new)), out()});
    assertThat(output()).isEqualTo(lines.stream().sorted().toList());
  }

  @Test
  void pageRank() throws IOException {
    PageRank.main(new String[] {input("links", "a b", "b a", "c a", "c a"), "2", out()});
    // After one round a has 1.85, b has 1 and c has 0.15.
    assertThat(output()).containsExactlyInAnyOrder("a\t1.127500", "b\t1.722500", "c\t0.150000");
  }

  @Test
  void kMeans() throws IOException {
    KMeans.main(new String[] {input("points", "0 0", "0 2", "10 10", "12 10"), "2", "5", out()});
    assertThat(output()).containsExactly("0.000000 1.000000", "11.000000 10.000000");
  }

  @Test
  void logSessions() throws IOException {
    String log =
        input(
            "log",
            "2027-01-02T10:30:00Z ada /b",
            "2027-01-02T10:00:00Z ada /a",
            "not a visit",
            "2027-01-02T11:00:01Z ada /c",
            "2027-01-02T10:05:00Z bob /a");
    LogSessions.main(new String[] {log, out()});
    assertThat(output())
        .containsExactlyInAnyOrder(
            "ada\t2027-01-02T10:00:00Z\t1800\t2",
            "ada\t2027-01-02T11:00:01Z\t0\t1",
            "bob\t2027-01-02T10:05:00Z\t0\t1");
  }

  @Test
  void revenueByCountry() throws IOException {
    RevenueByCountry.main(
        new String[] {
          input("customers", "1,NO", "2,JP", "3,NO", "4,PE"),
          input("orders", "1,100", "3,50", "2,700", "9,5"),
          out()
        });
    assertThat(output()).containsExactly("JP\t700", "NO\t150", "unknown\t5");
  }

  @Test
  void wrongArgumentsShowTheUsage() {
    assertThatThrownBy(() -> WordCount.main(new String[0])).hasMessage("Usage: WordCount IN OUT");
  }

  @Test
  void topProducts() throws IOException {
    String products =
        input(
            "products",
            "product,category,price",
            "a,tea,1.50",
            "b,tea,2",
            "c,tea,3",
            "d,tea,4",
            "e,cups,9.99");
    String sales =
        input("sales", "product,quantity", "a,10", "b,1", "c,", "d,1", "d,2", "e,1", "unknown,5");
    TopProducts.main(new String[] {products, sales, out()});
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      assertThat(spark.read().parquet(out()).collectAsList())
          .map(Row::toString)
          .containsExactlyInAnyOrder(
              "[a,15.00,1,tea]", "[d,12.00,2,tea]", "[c,3.00,3,tea]", "[e,9.99,1,cups]");
    }
  }

  private String input(String name, String... lines) throws IOException {
    return Files.write(folder.resolve(name), List.of(lines)).toString();
  }

  private String out() {
    return folder.resolve("out").toString();
  }

  private List<String> output() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(out()))) {
      for (Path part :
          files
              .filter(file -> file.getFileName().toString().startsWith("part-"))
              .sorted()
              .toList()) {
        lines.addAll(Files.readAllLines(part));
      }
    }
    return lines;
  }
}
