package dev.spindle.hdfs.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.lineage.Pairs;
import dev.spindle.core.lineage.RDD;
import dev.spindle.core.partition.ByHash;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.Engine;
import dev.spindle.hdfs.conf.HadoopJobId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

class CommitProtocolTest {
  private static final List<String> STEPS = new CopyOnWriteArrayList<>();
  private static final Set<String> ATTEMPTS = ConcurrentHashMap.newKeySet();

  /** The step that fails the next time that it is taken. */
  private static final AtomicReference<String> FAILS_ONCE = new AtomicReference<>();

  private final Engine engine = new Engine("spark.master", "local[1,2]");
  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void reset() {
    out = folder.resolve("out");
    STEPS.clear();
    ATTEMPTS.clear();
    FAILS_ONCE.set("nothing");
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aWriterThatFailsToCloseIsAbortedAndTriedAgain() throws Exception {
    FAILS_ONCE.set("close");
    save(List.of("a"));
    assertThat(STEPS).containsExactly("close", "abortTask", "close", "commitTask", "commitJob");
    assertThat(ATTEMPTS).hasSize(2);
    assertThat(engine.lines(out)).containsExactly("a");
  }

  @Test
  void aTaskThatFailsAfterItsCommitIsReplacedNotDoubled() throws Exception {
    FAILS_ONCE.set("commitTask");
    save(List.of("a", "b"));
    assertThat(STEPS).filteredOn("commitTask"::equals).hasSize(3);
    assertThat(Engine.names(out)).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
    assertThat(engine.lines(out)).containsExactly("a", "b");
  }

  @Test
  void aFolderThatCannotBeCreatedFailsBeforeAnyTask() throws IOException {
    out =
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("gone/away"))
            .resolve("out");
    assertThatThrownBy(
            () ->
                engine.outputs.saveAsTextFile(
                    engine.parallelize(List.of("a"), 1), engine.conf, out.toString(), null))
        .hasMessageStartingWith("Cannot create the output folder")
        .hasMessageContaining(out.toString());
  }

  @Test
  void underVersionTwoAFailedCommitFailsTheJob() {
    engine.conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 2);
    FAILS_ONCE.set("commitTask");
    assertThatThrownBy(() -> save(List.of("a"))).hasMessageContaining("Version 2");
    assertThat(STEPS).containsExactly("close", "commitTask", "abortTask");
    assertThat(out).doesNotExist();
  }

  @Test
  void aJobCommitThatFailsHalfWayLeavesNothing() {
    FAILS_ONCE.set("commitJob");
    assertThatThrownBy(() -> save(List.of("a", "b"))).hasMessageContaining("commitJob");
    assertThat(out).doesNotExist();
  }

  @Test
  void aFailedJobLeavesNoFolderAndCanBeRunAgain() throws Exception {
    assertThatThrownBy(
            () -> engine.outputs.saveAsTextFile(failingLast(), engine.conf, out.toString(), null))
        .hasMessageContaining("by zero");
    assertThat(out).doesNotExist();
    save(List.of("a"));
    assertThat(engine.lines(out)).containsExactly("a");
  }

  @Test
  void missingInputMakesNoFolder() {
    assertThatThrownBy(
            () ->
                engine.outputs.saveAsTextFile(
                    engine.inputs.textFile(engine.conf, folder + "/gone", 1),
                    engine.conf,
                    out.toString(),
                    null))
        .hasMessageContaining("gone");
    assertThat(out).doesNotExist();
  }

  @Test
  void aFolderThatExistsIsRefusedBeforeAnyWorkAndKept() throws IOException {
    Engine.write(out.resolve("precious"), "x");
    assertThatThrownBy(
            () -> engine.outputs.saveAsTextFile(failingLast(), engine.conf, out.toString(), null))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThatThrownBy(() -> save(List.of("a"))).isInstanceOf(FileAlreadyExistsException.class);
    assertThat(Engine.names(out)).containsExactly("precious");
  }

  @Test
  void addingToAFolderPublishesNeitherAFailedJobNorADeadOne() throws Exception {
    Engine.write(out.resolve("precious"), "x");
    try (Engine adding =
        new Engine("spark.master", "local[1]", "spark.hadoop.validateOutputSpecs", "false")) {
      RDD<Integer> failing = adding.parallelize(List.of(1, 0), 2).map(number -> 1 / number);
      // A configuration of the user's own has Hadoop's default, version 2.
      assertThatThrownBy(
              () ->
                  adding.outputs.saveAsTextFile(failing, new Configuration(), out.toString(), null))
          .hasMessageContaining("by zero");
      assertThat(Engine.names(out)).containsExactly("precious");

      Engine.write(out.resolve("_temporary/0/task_1_0001_m_000007/part-00007"), "stale");
      adding.outputs.saveAsTextFile(
          adding.parallelize(List.of("a"), 1), adding.conf, out.toString(), null);
      assertThat(Engine.names(out)).containsExactly("_SUCCESS", "part-00000", "precious");
    }
  }

  @Test
  void committedTasksThatAnotherJobCleanedAwayFailTheJob() {
    String temporary = out + "/_temporary";
    RDD<String> rdd =
        engine
            .parallelize(List.of("a", "b"), 2)
            .transform(
                (partition, records, task) -> {
                  if (partition == 1) {
                    FileUtil.fullyDelete(new File(temporary));
                  }
                  return records;
                },
                false);
    assertThatThrownBy(() -> engine.outputs.saveAsTextFile(rdd, engine.conf, out.toString(), null))
        .hasMessageContainingAll("partition 0", "another job");
    assertThat(out).doesNotExist();
  }

  @Test
  void anAttemptThatWasGivenUpIsNotPublishedHoweverFarItGot() throws Exception {
    String temporary = out + "/_temporary";
    RDD<String> rdd =
        engine
            .parallelize(List.of("a", "b"), 2)
            .transform(
                (partition, records, task) -> {
                  if (partition == 1) {
                    File job = new File(temporary).listFiles()[0];
                    Engine.write(
                        job.toPath().resolve("_temporary/attempt_lost/part-00000"), "written");
                    Engine.write(job.toPath().resolve("task_lost/part-00001"), "committed late");
                  }
                  return records;
                },
                false);

    engine.outputs.saveAsTextFile(rdd, engine.conf, out.toString(), null);

    assertThat(Engine.names(out)).containsExactly("_SUCCESS", "part-00000", "part-00001");
    assertThat(engine.lines(out)).containsExactly("a", "b");
  }

  @Test
  void anAttemptThatOutlivesItsJobRemovesWhatItMade() throws IOException {
    JobConf conf = new JobConf(engine.conf);
    conf.set(FileOutputFormat.OUTDIR, out.toUri().toString());
    PendingFolder pending = new PendingFolder(conf, new HadoopJobId("tracker", 7));
    Engine.write(out.resolve("_SUCCESS"), "");
    Engine.write(out.resolve("_temporary/7/_temporary/attempt_late/part-00000"), "late");

    assertThat(pending.sweepIfClosed()).isTrue();
    assertThat(Engine.names(out)).containsExactly("_SUCCESS");
  }

  @Test
  void anAttemptThatIsKilledWhileWritingDoesNotCommit() {
    RDD<Tuple2<String, NullWritable>> killed =
        engine
            .parallelize(List.of("a"), 1)
            .map(
                word -> {
                  RunningTask.current()
                      .abort(new TaskOutcome.Failed(false, "stopped", new byte[0]));
                  return new Tuple2<>(word, NullWritable.get());
                });
    assertThatThrownBy(() -> save(killed)).hasMessageContaining("stopped");
    assertThat(STEPS).containsExactly("close", "abortTask");
  }

  @Test
  void attemptsOfDifferentStageAttemptsHaveDifferentIds() throws Exception {
    RDD<Tuple2<String, NullWritable>> pairs =
        engine.parallelize(List.of("a"), 1).map(word -> new Tuple2<>(word, NullWritable.get()));

    save(
        Pairs.partition(pairs, new ByHash(1))
            .map(
                pair -> {
                  RunningTask task = RunningTask.current();
                  if (task.stageAttempt() == 0) {
                    throw task.abort(new TaskOutcome.FetchFailed(0, 0, 0, false, "lost"));
                  }
                  return pair;
                }));

    assertThat(ATTEMPTS).hasSize(2);
    assertThat(engine.lines(out)).containsExactly("a");
  }

  @Test
  void jobsOfTheSameMomentHaveDifferentIds() {
    assertThat(Stream.generate(() -> HadoopJobId.random().id().toString()).limit(1_000))
        .doesNotHaveDuplicates();
  }

  private RDD<Integer> failingLast() {
    return engine.parallelize(List.of(1, 1, 0), 3).map(number -> 1 / number);
  }

  private void save(List<String> words) throws Exception {
    save(
        engine
            .parallelize(words, words.size())
            .map(word -> new Tuple2<>(word, NullWritable.get())));
  }

  private void save(RDD<Tuple2<String, NullWritable>> pairs) throws Exception {
    engine.outputs.saveAsNewApiHadoopFile(
        pairs, engine.conf, out.toString(), String.class, NullWritable.class, FaultyFormat.class);
  }

  private static void taken(String step) throws IOException {
    STEPS.add(step);
    if (step.equals(FAILS_ONCE.get())) {
      FAILS_ONCE.set("nothing");
      throw new IOException(step + " broke");
    }
  }

  static final class FaultyFormat extends TextOutputFormat<String, NullWritable> {
    @Override
    public RecordWriter<String, NullWritable> getRecordWriter(TaskAttemptContext task)
        throws IOException, InterruptedException {
      ATTEMPTS.add(task.getTaskAttemptID().toString());
      RecordWriter<String, NullWritable> writer = super.getRecordWriter(task);
      return new RecordWriter<>() {
        @Override
        public void write(String key, NullWritable value) throws IOException, InterruptedException {
          writer.write(key, value);
        }

        @Override
        public void close(TaskAttemptContext context) throws IOException, InterruptedException {
          writer.close(context);
          taken("close");
        }
      };
    }

    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      task.getConfiguration()
          .setBoolean(
              FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER,
              !FAILS_ONCE.get().equals("commitJob"));
      return new FileOutputCommitter(getOutputPath(task), task) {
        @Override
        public void commitTask(TaskAttemptContext context) throws IOException {
          super.commitTask(context);
          taken("commitTask");
        }

        @Override
        public void abortTask(TaskAttemptContext context) throws IOException {
          super.abortTask(context);
          taken("abortTask");
        }

        @Override
        public void commitJob(JobContext context) throws IOException {
          super.commitJob(context);
          taken("commitJob");
        }
      };
    }
  }
}
