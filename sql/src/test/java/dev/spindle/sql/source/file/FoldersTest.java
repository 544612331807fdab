package dev.spindle.sql.source.file;

import static dev.spindle.sql.source.Sources.call;
import static dev.spindle.sql.source.Sources.column;
import static dev.spindle.sql.source.Sources.row;
import static dev.spindle.sql.source.Sources.schema;
import static dev.spindle.sql.source.Sources.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.source.WithSources;
import dev.spindle.sql.table.RddTable;
import dev.spindle.sql.table.Table;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest extends WithSources {
  private static final Table OLD = table("v int, k string", row(1L, "a"), row(2L, "b"));
  private static final Table NEW = table("v int, k string", row(3L, "b"), row(4L, "c"));

  /** Refuses to rename a new table, or its partition c, into place. */
  public static final class Stubborn extends RawLocalFileSystem {
    /** The one that Hadoop makes can find permissions only under the scheme file. */
    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      FileStatus own = super.getFileStatus(path);
      return new FileStatus(
          own.getLen(),
          own.isDirectory(),
          1,
          own.getBlockSize(),
          own.getModificationTime(),
          own.getPath());
    }

    @Override
    public URI getUri() {
      return URI.create("stubborn:///");
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      boolean publishes =
          from.toString().contains(".spindle-new") && !to.toString().contains(".spindle-");
      return !(publishes && !to.getName().equals("k=b")) && super.rename(from, to);
    }
  }

  @Test
  void namesFoldersAsHiveDoesAndReadsTheirTypesBack() throws Exception {
    Table written =
        table(
            "p string, v int, t timestamp, d date, n bigint",
            row("a b/c:%=+", 1L, 1_500_000L, 1L, 3_000_000_000L),
            row("", 2L, null, 2L, 1L),
            row(null, 3L, null, 2L, 1L));
    Path path = folder.resolve("t");
    sources.write(written, "parquet", path, "partitionBy", "P,t,d,n");
    assertThat(
            path.resolve(
                "p=a b%2Fc%3A%25%3D+/t=1970-01-01 01%3A00%3A01.5/d=1970-01-02/n=3000000000"))
        .isDirectory();
    Table read = sources.read("parquet", path);
    assertThat(schema(read)).isEqualTo("v int, p string, t timestamp, d date, n bigint");
    assertThat(sources.rows(read))
        .containsExactlyInAnyOrder(
            "1|a b/c:%=+|1970-01-01 01:00:01.5|1970-01-02|3000000000",
            "2|NULL|NULL|1970-01-03|1", "3|NULL|NULL|1970-01-03|1");
  }

  @Test
  void opensNoFolderThatAFilterRulesOut() throws Exception {
    sources.write(OLD, "parquet", folder.resolve("t"), "partitionBy", "k");
    file("t/k=z/damaged", "no Parquet");
    Table table = sources.read("parquet", folder.resolve("t"));
    Expression isA = call("=", column(table, "k"), Literal.of("a"));
    assertThat(sources.rows(table, isA)).containsExactly("1|a");
    Expression twoInB =
        call(
            "and",
            call("=", column(table, "k"), Literal.of("b")),
            call("=", column(table, "v"), Literal.of(2)));
    assertThat(sources.rows(table, call("or", isA, twoInB)))
        .containsExactlyInAnyOrder("1|a", "2|b");
  }

  @Test
  void findsColumnsOnlyBelowTheBase() throws Exception {
    Path path = folder.resolve("t");
    sources.write(table("v int, k string", row(1L, "007")), "parquet", path, "partitionBy", "k");
    assertThat(sources.rows(sources.read("parquet", path + "/k=*"))).containsExactly("1");
    assertThat(sources.rows(sources.read("parquet", path + "/k=*", "basePath", path.toString())))
        .containsExactly("1|7");
    assertThat(sources.rows(sources.read("parquet", path, "schema", "k string, v int")))
        .containsExactly("1|007");
    assertThatThrownBy(() -> sources.read("parquet", path, "schema", "k boolean, v int"))
        .hasMessageContainingAll("k=007", "no boolean");
    assertThatThrownBy(() -> sources.read("parquet", path + "/none"))
        .hasMessageContaining("Path does not exist");
  }

  @Test
  void leavesOutNoFolderWithoutBeingTold() throws Exception {
    Path path = folder.resolve("t");
    sources.write(OLD, "parquet", path);
    sources.write(NEW, "parquet", path.resolve("more"));
    assertThatThrownBy(() -> sources.read("parquet", path))
        .hasMessageContainingAll("t/more", "recursiveFileLookup");
    assertThat(sources.rows(sources.read("parquet", path, "recursiveFileLookup", "true")))
        .hasSize(4);
    assertThat(sources.rows(sources.read("parquet", path, "recursiveFileLookup", "false")))
        .hasSize(2);
    sources.write(NEW, "parquet", path.resolve("x=1"));
    assertThatThrownBy(() -> sources.read("parquet", path, "recursiveFileLookup", "false"))
        .hasMessageContaining("partition columns");
  }

  @ParameterizedTest
  @CsvSource({
    "APPEND,static,1|a 2|b 3|b 4|c",
    "IGNORE,static,1|a 2|b",
    "OVERWRITE,static,3|b 4|c",
    "OVERWRITE,DYNAMIC,1|a 3|b 4|c"
  })
  void followsTheSaveMode(String mode, String overwrite, String expected) throws Exception {
    Path path = folder.resolve("t");
    sources.write(
        OLD,
        "parquet",
        path,
        "partitionBy",
        "k",
        "mode",
        mode,
        "partitionOverwriteMode",
        overwrite);
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
    assertThatThrownBy(() -> sources.write(NEW, "parquet", path))
        .hasMessageContaining("already exists");
    sources.write(
        NEW,
        "parquet",
        path,
        "partitionBy",
        "k",
        "mode",
        mode,
        "partitionOverwriteMode",
        overwrite);
    assertThat(sources.rows(sources.read("parquet", path)))
        .containsExactlyInAnyOrder(expected.split(" "));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
        .isEqualTo("rwx------");
    assertThat(everything())
        .noneMatch(name -> name.contains(".spindle") || name.contains("_temporary"))
        .contains("t/_SUCCESS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"static", "dynamic"})
  void aFailedOverwriteLeavesTheOldData(String overwrite) throws Exception {
    Path path = folder.resolve("t");
    sources.write(OLD, "parquet", path, "partitionBy", "k");
    List<String> before = everything();
    Table failing =
        new RddTable(
            "failing",
            NEW.fields(),
            () ->
                sources
                    .driver()
                    .lineage()
                    .parallelize(List.of(1), 1)
                    .map(
                        unused -> {
                          throw new SpindleException("no rows today");
                        }));
    String[] options = {
      "partitionBy",
      "k",
      "mode",
      "OVERWRITE",
      "partitionOverwriteMode",
      overwrite,
      "fs.stubborn.impl",
      Stubborn.class.getName()
    };
    assertThatThrownBy(() -> sources.write(failing, "parquet", path, options))
        .hasMessageContaining("no rows today");
    assertThat(everything()).isEqualTo(before);
    assertThatThrownBy(() -> sources.write(NEW, "parquet", "stubborn://" + path, options))
        .hasMessageContaining("Cannot rename");
    assertThat(everything()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"static", "dynamic"})
  void aQueryMayOverwriteItsOwnInput(String overwrite) throws Exception {
    Path path = folder.resolve("t");
    sources.write(OLD, "parquet", path, "partitionBy", "k");
    sources.write(
        sources.read("parquet", path),
        "parquet",
        path,
        "partitionBy",
        "k",
        "mode",
        "OVERWRITE",
        "partitionOverwriteMode",
        overwrite);
    assertThat(sources.rows(sources.read("parquet", path))).containsExactlyInAnyOrder("1|a", "2|b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "json"})
  void saysWhenAFileHasVanishedOrSkipsItOnRequest(String format) throws Exception {
    Path path = folder.resolve("t");
    sources.write(OLD, format, path);
    Table stale = sources.read(format, path);
    Table lenient = sources.read(format, path, "ignoreMissingFiles", "true");
    sources.write(NEW, format, path, "mode", "OVERWRITE");
    assertThatThrownBy(() -> sources.rows(stale))
        .hasMessageContainingAll("part-00000", "load it again");
    assertThat(sources.rows(lenient)).isEmpty();
  }

  @Test
  void refusesASaveThatCannotBeReadBack() {
    Path path = folder.resolve("t");
    assertThatThrownBy(() -> sources.write(OLD, "parquet", path, "partitionBy", "k,v"))
        .hasMessageContaining("at least one column");
    assertThatThrownBy(
            () ->
                sources.write(table("value int, kind int"), "parquet", path, "partitionBy", "kidn"))
        .hasMessageContaining("`kind`");
    assertThatThrownBy(() -> sources.write(table("a int, A int"), "parquet", path))
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> sources.write(OLD, "orc", path))
        .hasMessageContaining("no data source `orc`");
    assertThat(path).doesNotExist();
  }

  private List<String> everything() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(file -> folder.relativize(file).toString()).sorted().toList();
    }
  }
}
