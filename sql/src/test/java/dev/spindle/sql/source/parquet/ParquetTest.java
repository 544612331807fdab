package dev.spindle.sql.source.parquet;

import static dev.spindle.sql.source.Sources.call;
import static dev.spindle.sql.source.Sources.column;
import static dev.spindle.sql.source.Sources.row;
import static dev.spindle.sql.source.Sources.schema;
import static dev.spindle.sql.source.Sources.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.source.SourceSettings;
import dev.spindle.sql.source.Sources;
import dev.spindle.sql.source.WithSources;
import dev.spindle.sql.table.Statistics;
import dev.spindle.sql.table.Table;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Batch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends WithSources {
  private static final String ALL_TYPES =
      "id bigint, bo boolean, b tinyint, s smallint, i int, f float, d double, d7 decimal(7,2), d18 decimal(18,3), d30 decimal(30,1), t string, bi binary, da date, ts timestamp, ntz timestamp_ntz, ar array<bigint>, m map<string,array<struct<x:bigint,y:string>>>, st struct<p:bigint,q:array<array<int>>>, ym interval year to month, dt interval day to second";
  private static final List<String> ALL_ROWS =
      List.of(
          "0|true|-1|0|0|0.0|0.0|0.00|0.000|-12345678901234567890123.5||[62 30]|1500-02-27|1916-02-18 02:46:39.876544|2024-03-31 02:30:00.5|[]|{k0 -> [{0, v}]}|{0, [[1], []]}|INTERVAL '1-0' YEAR TO MONTH|INTERVAL '0 01:00:00' DAY TO SECOND",
          "1|false|0|-300|-70000|0.25|1.0E10|-1.25|-1234567890.125|0.0|é|[62 31]|1773-12-12|1970-01-01 01:00:00|2024-03-31 02:30:00.5|[1, NULL]|{k1 -> [{1, NULL}]}|{NULL, [[1], []]}|INTERVAL '1-1' YEAR TO MONTH|INTERVAL '1 01:00:00' DAY TO SECOND",
          "2|NULL|NULL|-600|NULL|0.5|2.0E10|-2.50|-2469135780.250|NULL|NULL|[62 32]|2047-09-27|2023-11-14 23:13:20.123456|2024-03-31 02:30:00.5|NULL|NULL|NULL|INTERVAL '1-2' YEAR TO MONTH|INTERVAL '2 01:00:00' DAY TO SECOND",
          "3|false|2|-900|-210000|0.75|NaN|-3.75|-3703703670.375|24691357802469135780247.0|ééé|[62 33]|2321-07-13|2077-09-27 22:26:40.246912|2024-03-31 02:30:00.5|[3, NULL]|{k3 -> [{3, v}]}|{3, [[1], []]}|INTERVAL '1-3' YEAR TO MONTH|INTERVAL '3 01:00:00' DAY TO SECOND");
  private static final String MIXED =
      "message m { required int64 id; optional int32 few; optional double real; optional binary text (STRING); optional boolean flag; repeated int32 list; }";

  @ParameterizedTest
  @ValueSource(strings = {"standard", "legacy", "v2"})
  void readsWhatSparkWrote(String name) throws Exception {
    Table table = sources.read("parquet", Sources.sparkWritten(name + ".parquet"));
    assertThat(schema(table)).isEqualTo(ALL_TYPES);
    assertThat(sources.rows(table)).isEqualTo(ALL_ROWS);
  }

  @Test
  void movesJulianDatesToTheDayThatTheirWriterSaw() throws Exception {
    assertThat(sources.rows(sources.read("parquet", Sources.sparkWritten("julian-int96.parquet"))))
        .containsExactly(
            "0001-01-01 00:00:00",
            "1500-03-01 01:02:03.456789",
            "1850-06-01 12:00:00",
            "1899-12-31 23:59:59");
    assertThat(sources.rows(sources.read("parquet", Sources.sparkWritten("julian.parquet"))))
        .startsWith("0|1500-02-27", "1|1773-12-12");
  }

  @ParameterizedTest
  @CsvSource({
    "snappy,int96,false",
    "gzip,timestamp_micros,true",
    "zstd,int96,false",
    "lz4,int96,false",
    "lz4_raw,int96,false",
    "none,int96,false"
  })
  void keepsEveryType(String codec, String timestamps, boolean legacy) throws Exception {
    sources.set(SourceSettings.PARQUET_TIMESTAMPS, timestamps);
    sources.set(SourceSettings.PARQUET_LEGACY_FORMAT, legacy);
    sources.write(
        sources.read("parquet", Sources.sparkWritten("standard.parquet")),
        "parquet",
        folder.resolve("t"),
        "compression",
        codec);
    Table table = sources.read("parquet", folder.resolve("t"));
    assertThat(schema(table)).isEqualTo(ALL_TYPES);
    assertThat(sources.rows(table)).isEqualTo(ALL_ROWS);
  }

  @ParameterizedTest
  @CsvSource({"PARQUET_1_0,true", "PARQUET_2_0,true", "PARQUET_2_0,false"})
  void agreesWithTheLibraryOnManySmallPagesInAnyOrderOfAsking(
      WriterVersion version, boolean dictionary) throws Exception {
    List<Group> groups = mixedRows(6000);
    Path path = folder.resolve("mixed");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withType(MessageTypeParser.parseMessageType(MIXED))
            .withWriterVersion(version)
            .withDictionaryEncoding(dictionary)
            .withByteStreamSplitEncoding(!dictionary)
            .withPageSize(700)
            .withDictionaryPageSize(3000)
            .withRowGroupSize(30_000L)
            .build()) {
      for (Group group : groups) {
        writer.write(group);
      }
    }
    sources.set(SourceSettings.MAX_PARTITION_BYTES, 41_000);
    Table table = sources.read("parquet", path);
    List<Field> fields = table.fields();
    RDD<String> lastBatchFirst =
        table
            .scan(IntStream.range(0, fields.size()).toArray(), List.of(), sources.driver())
            .transform(
                (partition, batches, task) -> {
                  List<Batch> held = new ArrayList<>();
                  batches.drainTo(held);
                  Collections.shuffle(held, new Random(partition));
                  return Cursor.of(
                      held.stream()
                          .flatMap(batch -> Sources.show(batch, fields).stream())
                          .iterator());
                },
                false);
    assertThat(lastBatchFirst.partitionCount()).isGreaterThan(1);
    assertThat(sources.driver().collect(lastBatchFirst).stream().sorted().toList())
        .isEqualTo(groups.stream().map(ParquetTest::show).sorted().toList());
  }

  @Test
  void theLibraryReadsManyPagesWhoseDictionaryOverflows() throws Exception {
    Random random = new Random(1);
    Object[][] rows = new Object[70_000][];
    Arrays.setAll(
        rows,
        id ->
            row(
                (long) id,
                id % 1000 < 100
                    ? null
                    : (Object) (long) (id % 500 < 200 ? 7 : random.nextInt(id + 1)),
                random.nextInt(9) == 0 ? null : (Object) (random.nextInt(50) / 4.0),
                "a text that is long enough to fill a dictionary soon "
                    + random.nextInt(id < 20_000 ? 300 : 100_000),
                random.nextInt(5) == 0 ? null : (Object) (long) random.nextInt(2)));
    Table table = table("id bigint, few int, real double, text string, flag boolean", rows);
    sources.write(table, "parquet", folder.resolve("t"));
    List<String> read = new ArrayList<>();
    for (Path part : Sources.parts(folder.resolve("t"))) {
      try (ParquetReader<Group> reader =
          ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(part.toUri()))
              .withConf(sources.hadoop)
              .build()) {
        for (Group group; (group = reader.read()) != null; ) {
          read.add(show(group));
        }
      }
    }
    List<String> expected = sources.rows(table);
    assertThat(read).isEqualTo(expected);
    assertThat(
            sources.rows(sources.read("parquet", folder.resolve("t"))).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  @Test
  void readsOldListsAndUnsignedNumbers() throws Exception {
    MessageType type =
        MessageTypeParser.parseMessageType(
            """
            message m {
              optional group two (LIST) { repeated int32 element; }
              optional group avro (LIST) { repeated group array { required int32 x; } }
              required int32 u32 (INTEGER(32,false));
              required int64 u64 (INTEGER(64,false));
              required int64 millis (TIMESTAMP(MILLIS,true));
              required int64 nanos (TIMESTAMP(NANOS,false));
            }""");
    Group group = new SimpleGroup(type);
    group.addGroup("two").append("element", 1).append("element", 2);
    group.addGroup("avro").addGroup("array").append("x", 3);
    group
        .append("u32", -1)
        .append("u64", -1L)
        .append("millis", 1500L)
        .append("nanos", 2_000_001_000L);
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("f")))
            .withType(type)
            .build()) {
      writer.write(group);
    }
    assertThat(sources.rows(sources.read("parquet", folder)))
        .containsExactly(
            "[1, 2]|[{3}]|4294967295|18446744073709551615|1970-01-01 01:00:01.5|1970-01-01 00:00:02.000001");
  }

  @Test
  void passesOverOnlyRowGroupsThatCannotMatch() throws Exception {
    Table written =
        table(
            "n int, d double, s string",
            row(1L, 1.0, "a"),
            row(2L, Double.NaN, "z"),
            row(5L, -0.0, "é"),
            row(null, 3.0, "ü"),
            row(9L, null, null),
            row(9L, null, null));
    sources.write(written, "parquet", folder.resolve("t"), "maxRecordsPerFile", "2");
    Table table = sources.read("parquet", folder.resolve("t"));
    Expression n = column(table, "n");
    Expression d = column(table, "d");
    Expression s = column(table, "s");
    assertThat(scanned(table, call(">", n, Literal.of(5)))).isEqualTo("9,9");
    assertThat(scanned(table, call(">=", Literal.of(1), n))).isEqualTo("1,2");
    assertThat(scanned(table, call("<>", n, Literal.of(9)))).isEqualTo("1,2,5,NULL");
    assertThat(scanned(table, call("in", n, Literal.of(3), Literal.of(5)))).isEqualTo("5,NULL");
    assertThat(scanned(table, call("not", call("in", n, Literal.of(9), Literal.of(5)))))
        .isEqualTo("1,2");
    assertThat(scanned(table, call("or", call("isnull", n), call("isnull", s))))
        .isEqualTo("5,9,9,NULL");
    assertThat(scanned(table, call(">", s, Literal.of("z")))).isEqualTo("5,NULL");
    assertThat(scanned(table, call(">", d, Literal.of(100.0)))).startsWith("1,2");
    assertThat(scanned(table, call("=", d, Literal.of(Double.NaN)))).startsWith("1,2");
    assertThat(scanned(table, call("=", d, Literal.of(0.0)))).endsWith("5,NULL");
    assertThat(scanned(table, call("<", d, Literal.of(0.0)))).doesNotContain("5");
  }

  @Test
  void tellsThePlannerRowsBoundsAndDistinctValues() throws Exception {
    Object[][] rows = new Object[900][];
    Arrays.setAll(rows, id -> row(id + 100L, "kind" + id % 3));
    sources.write(
        table("id bigint, kind string", rows),
        "parquet",
        folder.resolve("t"),
        "maxRecordsPerFile",
        "300");
    Statistics statistics = sources.read("parquet", folder.resolve("t")).statistics();
    assertThat(statistics.rows()).isEqualTo(900);
    assertThat(statistics.columns().get(0)).isEqualTo(new Statistics.Column(100L, 999L, 900, 8));
    assertThat(statistics.columns().get(1).distinct()).isEqualTo(3);
  }

  @Test
  void matchesColumnsByNameAndWidensThem() throws Exception {
    sources.write(
        table("a int, s struct<x:int>", row(1L, row(2L)), row(3L, null)),
        "parquet",
        folder.resolve("k=1"));
    sources.write(
        table("s struct<y:string>, b float, A int", row(row((Object) null), 0.5, 4L)),
        "parquet",
        folder.resolve("k=2"));
    Table merged = sources.read("parquet", folder, "mergeSchema", "true");
    assertThat(schema(merged)).isEqualTo("a int, s struct<x:int,y:string>, b float, k int");
    assertThat(sources.rows(merged))
        .containsExactlyInAnyOrder("1|{2, NULL}|NULL|1", "3|NULL|NULL|1", "4|{NULL, NULL}|0.5|2");
    assertThat(
            sources.rows(
                sources.read(
                    "parquet", folder, "schema", "a decimal(25,1), s struct<z:int>, b double")))
        .containsExactlyInAnyOrder("1.0|{NULL}|NULL|1", "3.0|NULL|NULL|1", "4.0|{NULL}|0.5|2");
    Table mistyped = sources.read("parquet", folder, "schema", "a string");
    assertThatThrownBy(() -> sources.rows(mistyped))
        .hasMessageContainingAll("is int in", "/k=", "cannot be read as string");
  }

  @Test
  void namesADamagedFileOrSkipsItOnRequest() throws Exception {
    byte[] bytes = Files.readAllBytes(Sources.sparkWritten("standard.parquet"));
    Files.write(folder.resolve("a"), bytes);
    bytes[50] ^= 1;
    Files.write(folder.resolve("flipped"), bytes);
    file("text", "no Parquet at all");
    assertThatThrownBy(() -> sources.read("parquet", folder.resolve("text")))
        .hasMessageContainingAll("/text", "not a Parquet file");
    assertThatThrownBy(() -> sources.rows(sources.read("parquet", folder.resolve("flipped"))))
        .hasMessageContainingAll("/flipped", "`id`", "checksum");
    assertThat(sources.rows(sources.read("parquet", folder, "ignoreCorruptFiles", "true")))
        .isEqualTo(ALL_ROWS);
  }

  @Test
  void readsBackManyRowGroupsOfLongNestedValues() throws Exception {
    Object[][] rows = new Object[9000][];
    Arrays.setAll(
        rows,
        id ->
            row(
                (long) id,
                id % 7 == 0
                    ? null
                    : LongStream.range(0, id % 90)
                        .mapToObj(item -> item % 5 == 0 ? null : item * id)
                        .toArray()));
    Table table = table("id int, items array<bigint>", rows);
    sources.write(table, "parquet", folder.resolve("t"), "parquet.block.size", "100000");
    sources.set(SourceSettings.MAX_PARTITION_BYTES, 200_000);
    assertThat(sources.rows(sources.read("parquet", folder.resolve("t"))))
        .isEqualTo(sources.rows(table));
  }

  @Test
  void anEmptyTableKeepsItsColumns() throws Exception {
    sources.write(table("a int, n void"), "parquet", folder.resolve("t"));
    Table table = sources.read("parquet", folder.resolve("t"));
    assertThat(schema(table)).isEqualTo("a int, n void");
    assertThat(sources.rows(table)).isEmpty();
    assertThat(table.statistics().rows()).isZero();
  }

  private static String scanned(Table table, Expression filter) {
    return sources.rows(table, new int[] {0}, filter).stream()
        .sorted()
        .collect(Collectors.joining(","));
  }

  private static List<Group> mixedRows(int count) {
    MessageType type = MessageTypeParser.parseMessageType(MIXED);
    Random random = new Random(2);
    List<Group> groups = new ArrayList<>();
    for (long id = 0; id < count; id++) {
      Group group = new SimpleGroup(type).append("id", id * id);
      if (id % 900 > 300) {
        group.append("few", random.nextInt(5) - 2).append("flag", random.nextBoolean());
      }
      if (random.nextInt(4) > 0) {
        group
            .append("real", random.nextInt(1000) / 8.0)
            .append("text", "t".repeat(random.nextInt(9)) + random.nextInt((int) id / 9 + 1));
      }
      random.ints(random.nextInt(4), 0, 100).forEach(item -> group.append("list", item));
      groups.add(group);
    }
    return groups;
  }

  private static String show(Group group) {
    List<String> columns = new ArrayList<>();
    for (int index = 0; index < group.getType().getFieldCount(); index++) {
      int field = index;
      List<String> values =
          IntStream.range(0, group.getFieldRepetitionCount(field))
              .mapToObj(item -> group.getValueToString(field, item))
              .toList();
      columns.add(
          group.getType().getFieldName(field).equals("list")
              ? values.toString()
              : values.isEmpty() ? "NULL" : values.get(0));
    }
    return String.join("|", columns);
  }
}
