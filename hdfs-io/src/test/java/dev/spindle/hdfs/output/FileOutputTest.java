package dev.spindle.hdfs.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

class FileOutputTest {
  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void textFilesAndTheirChecksumsAreThoseOfTextOutputFormat() throws Exception {
    Random random = new Random(9);
    List<String> lines =
        new ArrayList<>(
            List.of(
                "x".repeat(65_535),
                "",
                "y".repeat(65_535),
                "z".repeat(65_536),
                "é😀",
                "lone \uD800"));
    for (int i = 0; i < 2_000; i++) {
      lines.add("w".repeat(random.nextInt(1 << random.nextInt(12))));
    }
    RDD<String> rdd = engine.parallelize(lines, 2);
    engine.outputs.saveAsTextFile(rdd, engine.conf, folder + "/ours", null);
    engine.conf.setClass("fs.file.impl", LocalFileSystem.class, FileSystem.class);
    engine.conf.setBoolean("fs.file.impl.disable.cache", true);
    engine.outputs.saveAsHadoopFile(
        rdd.map(line -> new Tuple2<>(NullWritable.get(), new Text(line))),
        engine.conf,
        folder + "/hadoop",
        NullWritable.class,
        Text.class,
        TextOutputFormat.class,
        null);
    assertThat(Engine.names(folder.resolve("ours")))
        .containsExactly("_SUCCESS", "part-00000", "part-00001");
    for (String name :
        List.of(
            "part-00000",
            "part-00001",
            ".part-00000.crc",
            ".part-00001.crc",
            "_SUCCESS",
            "._SUCCESS.crc")) {
      Path ours = folder.resolve("ours").resolve(name);
      Path hadoops = folder.resolve("hadoop").resolve(name);
      assertThat(ours).hasSameBinaryContentAs(hadoops);
      assertThat(Files.getPosixFilePermissions(ours))
          .isEqualTo(Files.getPosixFilePermissions(hadoops));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GzipCodec,gz",
    "BZip2Codec,bz2",
    "DefaultCodec,deflate",
    "SnappyCodec,snappy",
    "Lz4Codec,lz4",
    "ZStandardCodec,zst"
  })
  void everyCodecWritesWhatIsReadBack(String codecName, String suffix) throws Exception {
    Class<? extends CompressionCodec> codec =
        Class.forName("org.apache.hadoop.io.compress." + codecName)
            .asSubclass(CompressionCodec.class);
    List<String> lines = IntStream.range(0, 60_000).mapToObj(number -> "line " + number).toList();
    RDD<String> rdd =
        engine
            .driver
            .lineage()
            .union(List.of(engine.parallelize(lines, 1), engine.parallelize(List.<String>of(), 1)));
    engine.outputs.saveAsTextFile(rdd, engine.conf, folder + "/text", codec);
    assertThat(Engine.names(folder.resolve("text")))
        .containsExactly("_SUCCESS", "part-00000." + suffix, "part-00001." + suffix);
    assertThat(engine.lines(folder + "/text")).isEqualTo(lines);

    engine.conf.setBoolean("mapreduce.output.fileoutputformat.compress", true);
    engine.conf.set("mapreduce.output.fileoutputformat.compress.codec", codec.getName());
    engine.outputs.saveAsNewApiHadoopFile(
        engine.parallelize(List.of(new Tuple2<>("k", 1)), 1),
        engine.conf,
        folder + "/pairs",
        String.class,
        Integer.class,
        org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class);
    assertThat(engine.lines(folder + "/pairs/part-r-00000." + suffix)).containsExactly("k\t1");
  }

  @Test
  void aNullRecordIsRefused() {
    assertThatThrownBy(
            () ->
                engine.outputs.saveAsTextFile(
                    engine.parallelize(Arrays.asList("a", null), 1),
                    engine.conf,
                    folder + "/out",
                    null))
        .hasMessageContaining("null record");
  }

  @Test
  void anyNameMayBeTheOutput() throws Exception {
    Path out = folder.resolve("10:30 [é] 100%");
    engine.outputs.saveAsTextFile(
        engine.parallelize(List.of(1, 2), 1), engine.conf, out.toString(), null);
    assertThat(out.resolve("part-00000")).hasContent("1\n2\n");
    assertThat(engine.lines(out)).containsExactly("1", "2");
  }

  @Test
  void aFormatMayChooseItsOwnFiles() throws Exception {
    JobConf job = new JobConf(engine.conf);
    job.setOutputFormat(FolderPerKey.class);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(
        job, new org.apache.hadoop.fs.Path(folder + "/out"));
    engine.outputs.saveAsHadoopDataset(
        engine.parallelize(
            List.of(new Tuple2<>("a", 1), new Tuple2<>("b", 2), new Tuple2<>("a", 3)), 5),
        job);
    assertThat(engine.lines(folder + "/out/a")).containsExactly("a\t1", "a\t3");
    assertThat(Engine.names(folder.resolve("out"))).containsExactly("_SUCCESS", "a", "b");
  }

  @Test
  void objectFilesKeepNullsAndTheValueThatAReusedObjectHad() throws Exception {
    RDD<int[]> reused =
        engine
            .parallelize(IntStream.range(0, 2_500).boxed().toList(), 2)
            .transform(
                (partition, numbers, task) -> {
                  int[] box = new int[1];
                  return numbers.map(
                      number -> {
                        box[0] = number;
                        return number == 7 ? null : box;
                      });
                },
                false);
    engine.outputs.saveAsObjectFile(reused, engine.conf, folder + "/objects");
    assertThat(
            engine.driver.collect(
                engine.inputs.<int[]>objectFile(engine.conf, folder + "/objects", 3)))
        .map(box -> box == null ? 7 : box[0])
        .isEqualTo(IntStream.range(0, 2_500).boxed().toList());
  }

  @Test
  void readsAnObjectFileThatSparkWrote() throws Exception {
    Path file = Path.of(getClass().getResource("objects-from-spark").toURI());
    assertThat(engine.driver.collect(engine.inputs.objectFile(engine.conf, file.toString(), 1)))
        .isEqualTo(
            IntStream.range(0, 12).mapToObj(number -> new Tuple2<>("n" + number, number)).toList());
  }

  @Test
  void outputIsCounted() throws Exception {
    RDD<String> lines =
        engine
            .parallelize(List.of("one", "two"), 1)
            .transform(
                (partition, records, task) -> {
                  task.listeners().closeAtEnd(() -> Counts.LAST.set(task.metrics()));
                  return records;
                },
                false);
    engine.outputs.saveAsTextFile(lines, engine.conf, folder + "/out", null);
    assertThat(Counts.LAST.get().get(Metric.OUTPUT_RECORDS)).isEqualTo(2);
    assertThat(Counts.LAST.get().get(Metric.OUTPUT_BYTES))
        .isEqualTo(8 + Files.size(folder.resolve("out/.part-00000.crc")));
  }

  private static final class Counts {
    static final AtomicReference<TaskMetrics> LAST = new AtomicReference<>();
  }

  static final class FolderPerKey extends MultipleTextOutputFormat<String, Integer> {
    @Override
    protected String generateFileNameForKeyValue(String key, Integer value, String name) {
      return key + "/" + name;
    }
  }
}
