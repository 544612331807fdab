package dev.spindle.hdfs.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.lineage.SourceRDD;
import dev.spindle.hdfs.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InvalidInputException;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputPathsTest {
  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a b.txt",
        "100%25.txt",
        "50%.txt",
        "café 日本.txt",
        "10:30.log",
        "a[1].txt",
        "a[1.txt",
        "{a1}.txt",
        "a*.txt",
        "a?.txt",
        "a#1.txt",
        "a,b.txt",
        "a\\1.txt"
      })
  void anyNameIsReadDirectlyThroughItsFolderAndThroughAGlob(String name) throws IOException {
    Path file = Engine.write(folder.resolve("in").resolve(name), "named\n");
    assertThat(engine.lines(file.getParent())).containsExactly("named");
    assertThat(engine.lines(folder + "/i?/*")).containsExactly("named");
    assertThat(viaFormat(file.getParent().toString())).containsExactly("named");
    Engine.write(file.resolveSibling("a1.txt"), "would match\n");
    assertThat(engine.lines(file)).containsExactly("named");
    assertThat(engine.lines("file://" + file)).containsExactly("named");
    assertThat(engine.wholeTexts(file)).containsExactly("named\n");
  }

  @Test
  void anyFormatReadsALiteralNameAndKeepsTheOrderOfAList() throws IOException {
    files("a[1].txt", "a1.txt", "c,d", "m/2", "m/1", "z/1");
    assertThat(viaFormat(folder + "/a[1].txt")).containsExactly("a[1].txt");
    assertThat(viaFormat(folder + "/c,d")).containsExactly("c,d");
    assertThat(viaFormat(folder + "/z," + folder + "/m," + folder + "/a?.txt"))
        .containsExactly("z/1", "m/1", "m/2", "a1.txt");
  }

  @Test
  void globsAndLists() throws IOException {
    files(
        "2026/b",
        "2026/a",
        "2027/a",
        "2027/_SUCCESS",
        "2027/.hidden",
        "run[1]/x",
        "run1/x",
        "note");
    assertThat(engine.lines(folder + "/202?")).containsExactly("2026/a", "2026/b", "2027/a");
    assertThat(engine.lines(folder + "/*/a")).containsExactly("2026/a", "2027/a");
    assertThat(engine.lines(folder + "/2027/*")).containsExactly("2027/a");
    assertThat(engine.lines(folder + "/{2026/b,note}")).containsExactly("2026/b", "note");
    assertThat(engine.lines(folder + "/note," + folder + "/202[6-9]/{a,c}," + folder + "/note"))
        .containsExactly("note", "2026/a", "2027/a", "note");
    assertThat(engine.lines(folder + "/run[1]/*")).containsExactly("run[1]/x");
    assertThat(engine.lines(folder + "/run\\[1\\]/x")).containsExactly("run[1]/x");
    assertThat(engine.lines(folder + "/2027/_SUCCESS")).containsExactly("2027/_SUCCESS");
    assertThat(engine.lines(Path.of("").toAbsolutePath().relativize(folder.resolve("note"))))
        .containsExactly("note");
  }

  @Test
  void missingInputHasHadoopsTypesAndNamesEveryPath() throws IOException {
    files("here");
    String paths = folder + "/gone," + folder + "/here," + folder + "/here/*.txt";
    assertThatThrownBy(() -> engine.lines(paths))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(
            "does not exist: file:" + folder + "/gone", "*.txt matches 0 files");
    assertThatThrownBy(() -> viaFormat(paths)).isInstanceOf(InvalidInputException.class);
    assertThatThrownBy(() -> engine.wholeTexts(paths))
        .isInstanceOf(org.apache.hadoop.mapreduce.lib.input.InvalidInputException.class);
    try (Engine lenient = new Engine("spark.files.ignoreMissingFiles", "true")) {
      assertThat(lenient.lines(paths)).containsExactly("here");
    }
  }

  @Test
  void aNestedFolderNamesTheSettingThatReadsIt() throws IOException {
    files("a", "b/c/d", "b/_logs/e", "f");
    assertThatThrownBy(() -> engine.lines(folder))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll(folder + "/b", "input.dir.recursive=true");
    engine.conf.setBoolean("mapreduce.input.fileinputformat.input.dir.recursive", true);
    assertThat(engine.lines(folder)).containsExactly("a", "b/c/d", "f");
    assertThat(viaFormat(folder.toString())).containsExactly("a", "b/c/d", "f");
  }

  @Test
  void aFileThatChangesAfterListingIsNotReadShort() throws IOException {
    Path file = Engine.write(folder.resolve("log"), "a\nb\nc\n");
    RDD<String> lines = engine.inputs.textFile(engine.conf, file.toString(), 1);
    assertThat(lines.partitionCount()).isOne();
    Engine.write(file, "a\n");
    assertThatThrownBy(() -> engine.driver.collect(lines))
        .hasMessageContainingAll(file.toString(), "shorter");
    Files.delete(file);
    assertThatThrownBy(() -> engine.driver.collect(lines)).hasMessageContaining(file.toString());
  }

  @Test
  void textHasTheSplitsOfTextInputFormat() throws IOException {
    Random random = new Random(3);
    for (String name : List.of("a", "b", "c.gz", "d.bz2", "e")) {
      Engine.write(folder.resolve(name), new byte[random.nextInt(5_000)]);
    }
    Engine.write(folder.resolve("empty"), "");
    for (int round = 0; round < 40; round++) {
      engine.conf.setInt("fs.local.block.size", 100 + random.nextInt(4_000));
      engine.conf.setInt(
          "mapreduce.input.fileinputformat.split.minsize",
          random.nextInt(2) * random.nextInt(1_000));
      int minPartitions = random.nextInt(30);
      SourceRDD<FilePart, String> text =
          Unchecked.cast(engine.inputs.textFile(engine.conf, folder.toString(), minPartitions));
      List<String> expected = new ArrayList<>();
      for (HadoopSplit split :
          engine
              .inputs
              .hadoopFile(engine.conf, folder.toString(), TextInputFormat.class, minPartitions)
              .splits()) {
        expected.add(decode(split).toString());
      }
      assertThat(text.splits())
          .map(part -> part.path() + ":" + part.start() + "+" + part.length())
          .isEqualTo(expected)
          .noneMatch(part -> part.contains("empty"));
    }
  }

  @Test
  void emptyFilesGetPartitionsOnRequest() throws IOException {
    Engine.write(folder.resolve("empty"), "");
    assertThat(engine.inputs.textFile(engine.conf, folder.toString(), 2).partitionCount()).isZero();
    try (Engine keeping = new Engine("spark.hadoopRDD.ignoreEmptySplits", "false")) {
      assertThat(
              keeping.driver.runJob(
                  keeping.inputs.textFile(keeping.conf, folder.toString(), 2),
                  (records, task) -> records.count()))
          .containsExactly(0L);
    }
  }

  private FileSplit decode(HadoopSplit split) throws IOException {
    try {
      return (FileSplit) split.decode(engine.conf);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }

  /** Each file holds its name. */
  private void files(String... names) throws IOException {
    for (String name : names) {
      Engine.write(folder.resolve(name), name + "\n");
    }
  }

  private List<String> viaFormat(String paths) {
    return engine.driver.collect(
        engine
            .inputs
            .<LongWritable, Text>hadoopFile(engine.conf, paths, TextInputFormat.class, 1)
            .map(pair -> pair._2().toString()));
  }
}
