package dev.spindle.api;

import static dev.spindle.api.Fixtures.pair;
import static dev.spindle.api.Fixtures.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.spark.SerializableWritable;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaNewHadoopRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.SerializableConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * That each method reaches its format. The formats themselves are tested where they are written.
 */
class FilesTest extends LocalContext {
  @TempDir Path folder;

  @Test
  void textAndObjectsComeBackAsTheyWereSaved() {
    numbers(5, 2).saveAsTextFile(path("text"), GzipCodec.class);
    numbers(5, 2).saveAsObjectFile(path("objects"));
    assertThat(folder.resolve("text/part-00001.gz")).exists();
    assertThat(sc.textFile(path("text")).map(Integer::valueOf).collect()).isEqualTo(upTo(5));
    assertThat(sc.<Integer>objectFile(path("objects")).collect()).isEqualTo(upTo(5));
    assertThatThrownBy(() -> numbers(1, 1).saveAsTextFile(path("text")))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void wholeFilesAreReadAsTextStreamsOrRecords() throws IOException {
    String file = Files.writeString(folder.resolve("letters"), "abcd").toString();
    assertThat(sc.wholeTextFiles(file).collect()).containsExactly(pair("file:" + file, "abcd"));
    assertThat(sc.binaryFiles(file).cache().values().first().toArray())
        .asString(StandardCharsets.UTF_8)
        .isEqualTo("abcd");
    assertThat(sc.binaryRecords(file, 2).map(bytes -> (char) bytes[1]).collect())
        .containsExactly('b', 'd');
  }

  @Test
  void theOlderFormatsWorkAsDatasetsAndShowTheirSplits() {
    JobConf job = new JobConf(sc.hadoopConfiguration());
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(path("out")));
    FileInputFormat.setInputPaths(job, path("out"));
    numbers(2, 2).keyBy(number -> "key").saveAsHadoopDataset(job);
    var read =
        (JavaHadoopRDD<LongWritable, Text>)
            sc.hadoopRDD(job, TextInputFormat.class, LongWritable.class, Text.class, 1);
    assertThat(
            read.mapPartitionsWithInputSplit(
                    (split, lines) ->
                        List.of(((FileSplit) split).getPath().getName() + " " + lines.next()._2())
                            .iterator(),
                    false)
                .collect())
        .containsExactly("part-00000 key\t0", "part-00001 key\t1");
  }

  @Test
  @SuppressWarnings("unchecked") // A class literal has no type arguments.
  void theNewerFormatsWorkAndShowTheirSplits() {
    numbers(2, 2)
        .mapToPair(number -> pair(new Text("n" + number), new LongWritable(number)))
        .saveAsNewAPIHadoopFile(
            path("out"), Text.class, LongWritable.class, SequenceFileOutputFormat.class);
    var read =
        (JavaNewHadoopRDD<Text, LongWritable>)
            sc.newAPIHadoopFile(
                path("out"),
                SequenceFileInputFormat.class,
                Text.class,
                LongWritable.class,
                sc.hadoopConfiguration());
    assertThat(
            read.mapPartitionsWithInputSplit(
                    (split, pairs) ->
                        List.of((split.getLength() > 0) + " " + pairs.next()).iterator(),
                    false)
                .collect())
        .containsExactly("true (n0,0)", "true (n1,1)");
  }

  @Test
  void aCheckpointCutsTheLineageAndCanBeReadAgain() {
    LongAccumulator computed = sc.sc().longAccumulator();
    JavaRDD<Integer> rdd =
        numbers(4, 2)
            .map(
                number -> {
                  computed.add(1);
                  return number;
                });
    assertThatThrownBy(rdd::checkpoint)
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("setCheckpointDir");
    sc.setCheckpointDir(path("checkpoints"));
    rdd.checkpoint();
    assertThat(rdd.getCheckpointFile().isPresent()).isFalse();
    assertThat(rdd.count()).isEqualTo(4);
    computed.reset();
    assertThat(rdd.collect()).isEqualTo(upTo(4));
    assertThat(computed.value()).isZero();
    assertThat(rdd.getCheckpointFile().get()).startsWith(sc.getCheckpointDir().get());
    assertThat(sc.<Integer>checkpointFile(rdd.getCheckpointFile().get()).collect())
        .isEqualTo(upTo(4));
  }

  @Test
  void aLocalCheckpointHasNoFile() {
    JavaRDD<Integer> rdd = numbers(4, 2).rdd().localCheckpoint().toJavaRDD();
    assertThat(rdd.collect()).isEqualTo(upTo(4));
    assertThat(List.of(rdd.isCheckpointed(), rdd.getCheckpointFile().isPresent()))
        .containsExactly(true, false);
  }

  @Test
  void functionsCanCarryWritablesAndConfigurations() {
    Configuration configuration = new Configuration(false);
    configuration.set("greeting", "hello ");
    SerializableConfiguration settings = new SerializableConfiguration(configuration);
    Broadcast<SerializableWritable<Text>> name =
        sc.broadcast(new SerializableWritable<>(new Text("ada")));
    assertThat(
            numbers(1, 1)
                .map(number -> settings.value().get("greeting") + name.value().value())
                .first())
        .isEqualTo("hello ada");
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }
}
