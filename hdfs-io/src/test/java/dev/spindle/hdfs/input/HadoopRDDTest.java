package dev.spindle.hdfs.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.storage.StorageLevel;
import dev.spindle.hdfs.Engine;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class HadoopRDDTest {
  private static final AtomicInteger OPEN_READERS = new AtomicInteger();

  private final Engine engine = new Engine();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void writablesOfBothApisAreSafeToKeepCacheCollectAndShuffle() throws Exception {
    String path = folder.resolve("pairs").toString();
    RDD<Tuple2<Text, IntWritable>> pairs =
        engine
            .parallelize(List.of("a", "bb", "ccc"), 1)
            .map(word -> new Tuple2<>(new Text(word), new IntWritable(word.length())));
    engine.outputs.saveAsHadoopFile(
        pairs,
        engine.conf,
        path,
        Text.class,
        IntWritable.class,
        SequenceFileOutputFormat.class,
        BZip2Codec.class);
    List<HadoopRDD<Text, IntWritable>> inputs =
        List.of(
            engine.inputs.sequenceFile(engine.conf, path, 1),
            engine.inputs.newApiHadoopFile(engine.conf, path, SequenceFileInputFormat.class));
    String[] expected = {"(a,1)", "(bb,2)", "(ccc,3)"};
    for (HadoopRDD<Text, IntWritable> input : inputs) {
      assertThat(engine.keptThenPrinted(input)).containsExactly(expected);
      engine.driver.storage().persist(input, StorageLevel.MEMORY);
      assertThat(engine.driver.collect(input)).map(String::valueOf).containsExactly(expected);
      assertThat(engine.driver.collect(input)).map(String::valueOf).containsExactly(expected);
      assertThat(engine.keptThenPrinted(Pairs.partition(input, new ByHash(2))))
          .containsExactlyInAnyOrder(expected);
    }
  }

  @Test
  void aSequenceFileThatIsCutInsideABlockNamesItsFile() throws Exception {
    RDD<Tuple2<Text, Text>> pairs =
        engine
            .parallelize(List.of("a", "b"), 1)
            .map(word -> new Tuple2<>(new Text(word), new Text(word)));
    engine.outputs.saveAsHadoopFile(
        pairs,
        engine.conf,
        folder + "/whole",
        Text.class,
        Text.class,
        SequenceFileOutputFormat.class,
        DefaultCodec.class);
    byte[] whole = Files.readAllBytes(folder.resolve("whole/part-00000"));
    assertThat(
            engine.keptThenPrinted(
                engine.inputs.sequenceFile(engine.conf, folder + "/whole", whole.length)))
        .containsExactly("(a,a)", "(b,b)");
    for (int lost = 1; lost < 45; lost++) {
      String cut =
          Engine.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - lost)).toString();
      assertThatThrownBy(
              () -> engine.keptThenPrinted(engine.inputs.sequenceFile(engine.conf, cut, 1)))
          .hasMessageContainingAll(cut, "cut short");
    }
  }

  @Test
  void reusedObjectsThatCannotCopyThemselvesAreSafeToKeep() {
    assertThat(engine.keptThenPrinted(counting().map(Tuple2::_1)))
        .containsExactly("n1", "n2", "n3");
    assertThat(
            engine.keptThenPrinted(
                counting()
                    .map(Tuple2::_2)
                    .transform(
                        (partition, values, task) -> {
                          List<ArrayWritable> kept = new ArrayList<>();
                          values.drainTo(kept);
                          return Cursor.of(kept.stream().map(array -> array.get()[0]).iterator());
                        },
                        false)))
        .containsExactly("1", "2", "3");
  }

  @Test
  void aReaderIsClosedWhenItEndsOrWhenItsTaskDoes() {
    assertThat(
            engine.driver.runJob(
                counting(),
                (records, task) -> records.count() + " records, open: " + OPEN_READERS.get()))
        .containsExactly("3 records, open: 0");
    assertThat(
            engine.driver.runJob(
                counting(),
                (records, task) ->
                    records.limit(1).count() + " record, open: " + OPEN_READERS.get()))
        .containsExactly("1 record, open: 1");
    assertThat(OPEN_READERS).hasValue(0);
  }

  @Test
  void splitsKeepTheirHosts() {
    assertThat(counting().splits()).map(HadoopSplit::hosts).containsExactly(List.of("node7"));
  }

  @Test
  void aFunctionSeesItsSplit() throws IOException {
    Engine.write(folder.resolve("a"), "1\n2\n");
    Engine.write(folder.resolve("b"), "3\n");
    HadoopRDD<LongWritable, Text> input =
        engine.inputs.hadoopFile(engine.conf, folder.toString(), TextInputFormat.class, 1);
    RDD<String> labelled =
        input.transformWithSplit(
            (split, records, task) -> {
              String name = ((FileSplit) split.inputSplit(task)).getPath().getName();
              return records.map(pair -> name + "@" + pair._1() + "=" + pair._2());
            });
    assertThat(engine.driver.collect(labelled)).containsExactly("a@0=1", "a@2=2", "b@0=3");
  }

  @Test
  void inputIsCounted() throws IOException {
    String path = Engine.write(folder.resolve("a"), "one\ntwo\n").toString();
    for (RDD<?> input :
        List.of(
            engine.inputs.textFile(engine.conf, path, 1),
            engine.inputs.hadoopFile(engine.conf, path, TextInputFormat.class, 1))) {
      assertThat(
              engine.driver.runJob(
                  input,
                  (records, task) ->
                      List.of(
                              records.count(),
                              task.metrics().get(Metric.INPUT_RECORDS),
                              task.metrics().get(Metric.INPUT_BYTES))
                          .toString()))
          .containsExactly("[2, 2, 8]");
    }
  }

  @Test
  void laterChangesToTheConfigurationDoNotReachAnInput() throws IOException {
    String path = Engine.write(folder.resolve("a"), "a;b\nc").toString();
    RDD<String> lines = engine.inputs.textFile(engine.conf, path, 1);
    engine.conf.set("textinputformat.record.delimiter", ";");
    assertThat(engine.driver.collect(lines)).containsExactly("a;b", "c");
    assertThat(engine.lines(path)).containsExactly("a", "b\nc");
  }

  private HadoopRDD<Label, ArrayWritable> counting() {
    return engine.inputs.newApiHadoopRDD(engine.conf, CountingFormat.class);
  }

  /** Neither Writable nor Serializable. */
  static final class Label {
    transient int number;

    @Override
    public String toString() {
      return "n" + number;
    }
  }

  /** Gives no length for its split, and tells its reader what to do through the configuration. */
  static final class CountingFormat extends InputFormat<Label, ArrayWritable> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      job.getConfiguration().setInt("count.to", 3);
      return List.of(new OnlySplit());
    }

    @Override
    public RecordReader<Label, ArrayWritable> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      return new CountingReader(task.getConfiguration().getInt("count.to", 0));
    }
  }

  static final class OnlySplit extends InputSplit implements Writable {
    @Override
    public long getLength() {
      return 0;
    }

    @Override
    public String[] getLocations() {
      return new String[] {"localhost", "node7"};
    }

    @Override
    public void write(DataOutput out) {}

    @Override
    public void readFields(DataInput in) {}
  }

  private static final class CountingReader extends RecordReader<Label, ArrayWritable> {
    private final Label key = new Label();
    private final IntWritable element = new IntWritable();
    private final ArrayWritable value =
        new ArrayWritable(IntWritable.class, new Writable[] {element});
    private final int last;

    CountingReader(int last) {
      this.last = last;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext task) {
      OPEN_READERS.incrementAndGet();
    }

    @Override
    public boolean nextKeyValue() {
      element.set(++key.number);
      return key.number <= last;
    }

    @Override
    public Label getCurrentKey() {
      return key;
    }

    @Override
    public ArrayWritable getCurrentValue() {
      return value;
    }

    @Override
    public float getProgress() {
      return (float) key.number / last;
    }

    @Override
    public void close() {
      OPEN_READERS.decrementAndGet();
    }
  }
}
