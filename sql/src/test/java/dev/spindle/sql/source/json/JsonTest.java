package dev.spindle.sql.source.json;

import static dev.spindle.sql.source.Sources.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.Sources;
import dev.spindle.sql.source.WithSources;
import dev.spindle.sql.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonTest extends WithSources {
  @Test
  void infersAsSparkDoes() throws Exception {
    sources.set(SourceSettings.MAX_PARTITION_BYTES, 100);
    Table table =
        read(
            """
            {"b":1,"a":{"z":1,"y":[]},"c":1,"d":null,"e":123456789012345678901,"f":"2024-01-02","g":{},"h":[1,"x"],"k":null,"m":1.50,"n":NaN}

            [{"b":1.5,"c":{"u": 1.50},"e":1,"k":2,"m":"s"},{'c':true}]
            """);
    assertThat(schema(table))
        .isEqualTo(
            "a struct<y:array<string>,z:bigint>, b double, c string, d string, e decimal(21,0), f string, h array<string>, k bigint, m string, n double");
    assertThat(sources.rows(table))
        .containsExactly(
            "{[], 1}|1.0|1|NULL|123456789012345678901|2024-01-02|[1, x]|NULL|1.50|NaN",
            "NULL|1.5|{\"u\": 1.50}|NULL|1|NULL|NULL|2|s|NULL",
            "NULL|NULL|true|NULL|NULL|NULL|NULL|NULL|NULL|NULL");
  }

  @Test
  void writesWhatSparkDoesButKeepsMicroseconds() throws Exception {
    Table all = sources.read("parquet", Sources.sparkWritten("standard.parquet"));
    sources.write(all, "json", folder.resolve("t"));
    String written = Files.readString(Sources.parts(folder.resolve("t")).get(0));
    assertThat(written.replaceAll("(:\\d\\d\\.\\d{3})\\d{3}", "$1"))
        .isEqualTo(Files.readString(Sources.sparkWritten("all.json")));
    int[] withoutIntervals = IntStream.range(0, all.fields().size() - 2).toArray();
    String schema = schema(all).replaceFirst(", ym .*", "");
    assertThat(sources.rows(sources.read("json", folder.resolve("t"), "schema", schema)))
        .isEqualTo(sources.rows(all, withoutIntervals));
  }

  @Test
  void escapesWhatItWrites() throws Exception {
    Table table =
        Sources.table(
            "`a\"b` string, n int, d decimal(9,8)",
            Sources.row("\"\\\n", null, 1L),
            Sources.row("é", 1L, null));
    sources.write(table, "json", folder.resolve("t"), "ignoreNullFields", "false");
    assertThat(Files.readAllLines(Sources.parts(folder.resolve("t")).get(0)))
        .containsExactly(
            "{\"a\\\"b\":\"\\\"\\\\\\n\",\"n\":null,\"d\":1E-8}",
            "{\"a\\\"b\":\"é\",\"n\":1,\"d\":null}");
  }

  @Test
  void makesNullsOfMalformedRecordsOnlyOnRequest() throws Exception {
    String text = "{\"i\":1} {\"i\":2}\n{\"i\":\"3\",\"t\":1700000000}\n{\"i\":4,\"t\":\n5\n";
    assertThatThrownBy(() -> sources.rows(read(text, "schema", "i int")))
        .hasMessageContainingAll("line 2 of", "in.json", "`i` holds the string \"3\"", "mode");
    assertThatThrownBy(() -> read(text)).hasMessageContainingAll("line 3 of", "multiLine");
    assertThat(sources.rows(read(text, "schema", "i int, t timestamp, _corrupt_record string")))
        .containsExactly(
            "1|NULL|NULL",
            "2|NULL|NULL",
            "NULL|2023-11-14 23:13:20|{\"i\":\"3\",\"t\":1700000000}",
            "NULL|NULL|{\"i\":4,\"t\":",
            "NULL|NULL|5");
    assertThat(
            sources.rows(
                read(text, "schema", "i int, t timestamp", "mode", "DROPMALFORMED"), new int[] {1}))
        .hasSize(2);
    assertThat(schema(read(text, "mode", "PERMISSIVE")))
        .isEqualTo("_corrupt_record string, i string, t bigint");
  }

  @Test
  void aRecordThatIsCutShortAddsNothingToTheSchema() throws Exception {
    assertThat(schema(read("{\"a\":1}\n{\"a\":\"x\",\"b\":1,\n", "mode", "DROPMALFORMED")))
        .isEqualTo("a bigint");
  }

  @Test
  void readsDocumentsOverManyLines() throws Exception {
    String text = "\uFEFF[\r\n {\"a\": 1,\r\n  \"b\": [true]},\r\n {\"a\": 2.5}\r\n]\r\n";
    assertThatThrownBy(() -> read(text)).hasMessageContainingAll("line 1 of", "multiLine=true");
    assertThat(sources.rows(read(text, "multiLine", "true")))
        .containsExactly("1.0|[true]", "2.5|NULL");
    assertThatThrownBy(() -> sources.rows(read(text, "multiLine", "true", "schema", "a int")))
        .hasMessageContainingAll("line 4 of", "2.5");
  }

  @Test
  void followsItsOptions() throws Exception {
    String text = "{a: 1.50, b: null, c: 007} // note";
    String[] lax = {
      "allowUnquotedFieldNames",
      "true",
      "allowComments",
      "true",
      "allowNumericLeadingZeros",
      "true",
      "prefersDecimal",
      "true",
      "dropFieldIfAllNull",
      "true"
    };
    assertThat(schema(read(text, lax))).isEqualTo("a decimal(3,2), c bigint");
    assertThat(sources.rows(read(text, lax))).containsExactly("1.50|7");
    assertThat(schema(read("{\"a\":[1]}", "primitivesAsString", "true")))
        .isEqualTo("a array<string>");
    assertThatThrownBy(() -> read("{}", "inferTimestamp", "true"))
        .hasMessageContaining("not supported");
  }

  private Table read(String text, String... options) throws IOException {
    return sources.read("json", file("in.json", text), options);
  }
}
