package dev.spindle.sql.source.csv;

import static dev.spindle.sql.source.Sources.row;
import static dev.spindle.sql.source.Sources.schema;
import static dev.spindle.sql.source.Sources.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.Sources;
import dev.spindle.sql.source.WithSources;
import dev.spindle.sql.table.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends WithSources {
  private static final Table AWKWARD =
      table(
          "a string, b int",
          row("a\"b", 1L),
          row("a\\b", 2L),
          row("a,\\b", 3L),
          row("x", 4L),
          row("", 5L),
          row(null, 6L),
          row("l\nm", 7L),
          row("#c", 8L),
          row("", 9L),
          row("\"", 10L),
          row("\\\"", 11L));

  static Stream<Arguments> savedForms() {
    return Stream.of(
        Arguments.of("\uFEFFa,b\r\n1,é\r\n", "1|é"),
        Arguments.of("a,b\r1,x\r2,y", "1|x 2|y"),
        Arguments.of("\n,\n\"a\",\"b\"\n\n1,x\n  \n", "1|x"),
        Arguments.of("a,b\n\"x\"\"y\",\"1,2\"\n", "x\"y|1,2"),
        Arguments.of("a,b\n\"x\\\"y\",\"c,\\\\d\"\n", "x\"y|c,\\d"),
        Arguments.of(
            "a,b\n\"C:\\\",\"\\\\host\\share\"\n\"dir\\\",5\n", "C:\\|\\\\host\\share dir\\|5"),
        Arguments.of("a,b\n5\",c\\\\d\n", "5\"|c\\\\d"),
        Arguments.of("a,b\r\n\"x\r\n\r\n\"\"y\",\"\n\"\r\n1,2\r\n", "x\r\n\r\n\"y|\n 1|2"),
        Arguments.of("a,b\n\"\",\n,\na,b\n", "|NULL NULL|NULL a|b"));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void readsFilesAsPeopleSaveThem(String text, String rows) throws Exception {
    Table table = read(text, "header", "true");
    assertThat(schema(table)).isEqualTo("a string, b string");
    assertThat(String.join(" ", sources.rows(table))).isEqualTo(rows);
  }

  static Stream<Arguments> doubtfulForms() {
    return Stream.of(
        Arguments.of("a;b\n1;2\n", 1, "sep", ";"),
        Arguments.of("\"a\";\"b\"\n1;2\n", 1, "sep", ";"),
        Arguments.of("a\tb\n1\t2\n", 1, "sep", "\\t"),
        Arguments.of("Sales\n\na,b\n1,2\n", 3, "skipRows", "1"),
        Arguments.of("Sales,\na,b\n1,2\n", 1, "skipRows", "1"),
        Arguments.of("a,b\n1,2\n3\n", 3, "mode", "dropMalformed"),
        Arguments.of("a,b\n1,2\n\"3\"4,5\n", 3, "mode", "dropMalformed"));
  }

  @ParameterizedTest
  @MethodSource("doubtfulForms")
  void namesTheLineAndTheOptionThatSettlesIt(String text, int line, String option, String value)
      throws Exception {
    assertThatThrownBy(() -> sources.rows(read(text, "header", "true"), new int[0]))
        .hasMessageContainingAll("line " + line + " of", "in.csv", option);
    Table table = read(text, "header", "true", option, value, "inferSchema", "true");
    assertThat(schema(table)).isEqualTo("a int, b int");
    assertThat(sources.rows(table)).containsExactly("1|2");
  }

  @Test
  void takesNoTitleForAHeaderAndNoDecimalCommaForASeparator() {
    assertThatThrownBy(() -> read("Who,,What,\na,b,c,d\n", "header", "true"))
        .hasMessageContaining("skipRows");
    assertThatThrownBy(
            () -> read("Sales\na,b\nx,y\n", "header", "true", "schema", "a string, b string"))
        .hasMessageContaining("skipRows");
    assertThatThrownBy(() -> read("x;y;1,5\n")).hasMessageContaining("sep to ';'");
    assertThatThrownBy(() -> sources.rows(read("a, b\n1, \"x, y\"\n")))
        .hasMessageContaining("ignoreLeadingWhiteSpace");
  }

  @Test
  void givesTheSameRowsAndLineNumbersHoweverTheFileIsSplit() throws Exception {
    String text = "title\n# note\n\na||b\r\n1||\"x||y\"\r\n22||é\n\n333||\n";
    for (int bytes = 1; bytes < text.length(); bytes += 3) {
      sources.set(SourceSettings.MAX_PARTITION_BYTES, bytes);
      String[] options = {
        "header", "true", "skipRows", "1", "comment", "#", "sep", "||", "schema", "a int, b string"
      };
      assertThat(sources.rows(read(text, options))).containsExactly("1|x||y", "22|é", "333|NULL");
      assertThatThrownBy(() -> sources.rows(read(text + "x||y\n", options)))
          .hasMessageContainingAll("line 9 of", "`a` holds 'x'");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"FAILFAST", "PERMISSIVE", "DROPMALFORMED"})
  void aSplitNeverMisreadsLineBreaksInQuotes(String mode) throws Exception {
    String text = "1,a\n2,\"b\n3,c\n4,d\"\n5,e\n";
    sources.set(SourceSettings.MAX_PARTITION_BYTES, 10);
    assertThatThrownBy(() -> sources.rows(read(text, "mode", mode)))
        .hasMessageContainingAll("line 2 of", "multiLine=true");
    assertThat(sources.rows(read(text, "mode", mode, "multiLine", "true")))
        .containsExactly("1|a", "2|b\n3,c\n4,d", "5|e");
    assertThatThrownBy(
            () -> sources.rows(read("1,a\n2,\"b\n3,c\n", "mode", mode, "multiLine", "true")))
        .hasMessageContainingAll("line 2 of", "not closed");
  }

  @Test
  void matchesEachFilesColumnsByItsHeader() throws Exception {
    file("1.csv", "a,b\n1,x\n");
    file("2.csv", "B,a\ny,2\n");
    assertThat(sources.rows(sources.read("csv", folder, "header", "true")))
        .containsExactly("1|x", "2|y");
    assertThat(
            sources.rows(
                sources.read("csv", folder, "header", "true", "schema", "b string, a int")))
        .containsExactly("x|1", "y|2");
    assertThat(
            sources.rows(
                sources.read("csv", folder, "header", "true", "schema", "n int, t string")))
        .containsExactly("1|x", "2|y");
    assertThat(sources.rows(sources.read("csv", folder, "header", "true", "enforceSchema", "true")))
        .containsExactly("1|x", "y|2");
    assertThatThrownBy(
            () -> sources.read("csv", folder, "header", "true", "schema", "b int, t string"))
        .hasMessageContaining("enforceSchema");
    file("3.csv", "a,b,c\n3,z,!\n");
    assertThatThrownBy(() -> sources.rows(sources.read("csv", folder, "header", "true")))
        .hasMessageContainingAll("line 1 of", "3.csv", "enforceSchema");
  }

  @Test
  void allowsALastSeparatorOnlyIfTheFirstLineHasOne() throws Exception {
    assertThat(sources.rows(read("1|x|\n2|y|\n", "sep", "|", "schema", "a int, b string")))
        .containsExactly("1|x", "2|y");
    assertThatThrownBy(
            () -> sources.rows(read("Doe,x\nRoe, Jo,\n", "schema", "a string, b string")))
        .hasMessageContaining("3 fields where 2");
  }

  @Test
  void makesNullsOfMalformedRowsOnlyOnRequest() throws Exception {
    String text = "1,2024-01-02\nx,2024-01-03\n3\n4,02.01.2024\n";
    assertThatThrownBy(() -> sources.rows(read("4,02.01.2024", "schema", "n int, d date")))
        .hasMessageContainingAll("'02.01.2024'", "dateFormat");
    assertThat(sources.rows(read(text, "schema", "n int, d date", "mode", "PERMISSIVE")))
        .containsExactly("1|2024-01-02", "NULL|2024-01-03", "3|NULL", "4|NULL");
    assertThat(
            sources.rows(
                read(text, "schema", "n int, d date", "mode", "DROPMALFORMED"), new int[] {0}))
        .containsExactly("1");
    assertThat(
            sources.rows(
                read(text, "schema", "n int, _corrupt_record string, d date"), new int[] {1}))
        .containsExactly("NULL", "x,2024-01-03", "3", "4,02.01.2024");
  }

  @Test
  void infersTypes() throws Exception {
    Table table =
        read(
            """
            i,l,big,d,sp,bo,da,ts,n,nan,s,A,a,
            007,3000000000,123456789012345678901,1e3, 1,TRUE,2024-01-02,2024-01-02,NA,NaN,2024-01,1,1,1
            +2,1,1,2,2,false,,2024-01-02T03:04:05Z,,Inf,1,1,yes,1
            """,
            "header",
            "true",
            "inferSchema",
            "true",
            "nullValue",
            "NA");
    assertThat(schema(table))
        .isEqualTo(
            "i int, l bigint, big decimal(21,0), d double, sp double, bo boolean, da date, ts timestamp, n string, nan double, s string, A11 int, a12 string, _c13 int");
    assertThat(sources.rows(table))
        .endsWith("2|1|1|2.0|2.0|false|NULL|2024-01-02 04:04:05|NULL|Infinity|1|1|yes|1");
  }

  @Test
  void followsItsOptions() throws Exception {
    assertThat(
            sources.rows(
                read(
                    " 'a,b' , c ,'it/'s'",
                    "quote",
                    "'",
                    "escape",
                    "/",
                    "ignoreLeadingWhiteSpace",
                    "true",
                    "ignoreTrailingWhiteSpace",
                    "true")))
        .containsExactly("a,b|c|it's");
    assertThat(sources.rows(read("\"a,b\"c", "quote", ""))).containsExactly("\"a|b\"c");
    assertThat(sources.rows(read("\"a\\\\b\",\"\"", "escape", "\"", "nullValue", "")))
        .containsExactly("a\\\\b|NULL");
    assertThat(sources.rows(read("a\nb,\"c\"~d,e~", "lineSep", "~")))
        .containsExactly("a\nb|c", "d|e");
    assertThat(
            sources.rows(
                read(
                    "02.01.2024,\"1,234.5\",?",
                    "schema",
                    "d date, n decimal(6,1), r double",
                    "dateFormat",
                    "dd.MM.yyyy",
                    "nanValue",
                    "?")))
        .containsExactly("2024-01-02|1234.5|NaN");
    assertThatThrownBy(() -> read("a", "unescapedQuoteHandling", "SKIP_VALUE"))
        .hasMessageContaining("not supported");
    assertThatThrownBy(() -> read("a", "header", "ja")).hasMessageContaining("true or false");
  }

  @Test
  void writesAndReadsQuotesAsSparkDoes() throws Exception {
    sources.write(AWKWARD, "csv", folder.resolve("t"));
    assertThat(Sources.parts(folder.resolve("t")).get(0))
        .hasSameBinaryContentAs(Sources.sparkWritten("quoted.csv"));
    assertThat(sources.rows(sources.read("csv", Sources.sparkWritten("quoted.csv"))))
        .isEqualTo(sources.rows(AWKWARD));
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource({
    "gzip,UTF-8",
    "bzip2,ISO-8859-1",
    "zstd,UTF-16",
    "lz4,UTF-8",
    "snappy,UTF-8",
    "deflate,UTF-8"
  })
  void keepsRandomTextInEachCompressionAndCharset(String codec, String charset) throws Exception {
    Random random = new Random(codec.hashCode());
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(6), 0, 9)
                .mapToObj(at -> "a\"\\,\n\r é#".substring(at, at + 1))
                .collect(Collectors.joining());
    Object[][] rows = new Object[500][];
    Arrays.setAll(
        rows,
        row ->
            row(
                text.get(),
                random.nextBoolean() ? null : text.get(),
                random.nextLong(4_000_000_000_000_000L) / 7200_000_000L * 7200_000_000L + row));
    Table table = table("a string, b string, t timestamp", rows);
    String escape = codec.length() % 2 == 0 ? "\\" : "\"";
    sources.write(
        table,
        "csv",
        folder.resolve("t"),
        "compression",
        codec,
        "encoding",
        charset,
        "header",
        "true",
        "escape",
        escape);
    Table read =
        sources.read(
            "csv",
            folder.resolve("t"),
            "encoding",
            charset,
            "header",
            "true",
            "escape",
            escape,
            "inferSchema",
            "true");
    assertThat(sources.rows(read)).isEqualTo(sources.rows(table));
    sources.write(table, "csv", folder.resolve("plain"));
    assertThat(
            sources.rows(
                sources.read(
                    "csv", folder.resolve("plain"), "multiLine", "true", "schema", schema(table))))
        .isEqualTo(sources.rows(table));
  }

  @Test
  void namesTheOptionForAnotherCharset() throws Exception {
    Files.write(folder.resolve("in.csv"), "a,b\né,1\n".getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> sources.rows(sources.read("csv", folder)))
        .hasMessageContainingAll("in.csv", "option encoding");
  }

  private Table read(String text, String... options) throws IOException {
    return sources.read("csv", file("in.csv", text), options);
  }
}
