package dev.spindle.hdfs.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.codec.JavaSerialization;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.Engine;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

class WholeFilesTest {
  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void eachFileIsOneRecordUnderItsPath() throws IOException {
    Engine.write(folder.resolve("a b"), "one\ntwo\n");
    Engine.write(folder.resolve("empty"), "");
    Engine.write(folder.resolve("nested/left-out"), "x");
    assertThat(
            engine.driver.collect(engine.inputs.wholeTextFiles(engine.conf, folder.toString(), 2)))
        .containsExactly(
            new Tuple2<>("file:" + folder + "/a b", "one\ntwo\n"),
            new Tuple2<>("file:" + folder + "/empty", ""));
  }

  /** The counts are those that Spark 4 gives for the same files. */
  @ParameterizedTest
  @CsvSource({"1,1", "2,2", "3,3", "4,4", "7,5", "100,10"})
  void partitionsOfWholeFiles(int minPartitions, int expected) throws IOException {
    for (int i = 0; i < 10; i++) {
      Engine.write(folder.resolve("f" + i), "x".repeat(100));
    }
    assertThat(
            engine
                .inputs
                .wholeTextFiles(engine.conf, folder.toString(), minPartitions)
                .partitionCount())
        .isEqualTo(expected);
    assertThat(
            engine
                .inputs
                .binaryFiles(engine.conf, folder.toString(), minPartitions)
                .partitionCount())
        .isOne();
  }

  @Test
  void aBinaryFileCanBeReadAfterItIsCollected() throws IOException {
    byte[] bytes = {0, -1, 2};
    Engine.write(folder.resolve("image.gz"), bytes);
    engine.conf.set("custom.key", "kept");
    RDD<BinaryFile> files =
        engine.inputs.binaryFiles(engine.conf, folder.toString(), 2).map(Tuple2::_2);
    assertThat(engine.driver.collect(files.map(BinaryFile::toArray))).containsExactly(bytes);
    BinaryFile file = engine.driver.collect(files).get(0);
    assertThat(file.toArray()).isEqualTo(bytes);
    assertThat(file.configuration().get("custom.key")).isEqualTo("kept");
    assertThat(JavaSerialization.serialize(file).length).isLessThan(2_000);
  }

  @Test
  void fixedLengthRecordsAreNeverCutBySplits() throws IOException {
    Path file = Engine.write(folder.resolve("records"), "aaabbbcccdddeee");
    for (int size = 1; size < 17; size++) {
      engine.conf.setInt("mapreduce.input.fileinputformat.split.maxsize", size);
      assertThat(
              engine.driver.collect(engine.inputs.binaryRecords(engine.conf, file.toString(), 3)))
          .map(record -> new String(record, UTF_8))
          .containsExactly("aaa", "bbb", "ccc", "ddd", "eee");
    }
    assertThatThrownBy(
            () ->
                engine.driver.collect(engine.inputs.binaryRecords(engine.conf, file.toString(), 4)))
        .hasMessageContainingAll(file.toString(), "3 bytes, not 4");
  }
}
