package dev.spindle.hdfs.output;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.fs.FormatUser;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;

/** An OutputFormat of the {@code mapred} API. */
record MapredOutput(PartWriter writer) implements OutputApi {
  private static final int PART_DIGITS = 5;

  /** Does what {@link Format#write} says, for the file {@code name}. */
  interface PartWriter extends Serializable {
    long write(Cursor<?> records, JobConf conf, String name) throws Exception;
  }

  static MapredOutput ofPairs() {
    return new MapredOutput(
        (records, conf, name) -> {
          OutputFormat<Object, Object> format = Unchecked.cast(conf.getOutputFormat());
          RecordWriter<Object, Object> pairs =
              FormatUser.open(
                  () -> format.getRecordWriter(fileSystem(conf), conf, name, Reporter.NULL));
          return OutputApi.writePairs(records, pairs::write, () -> pairs.close(Reporter.NULL));
        });
  }

  @Override
  public TaskType taskType() {
    return TaskType.MAP;
  }

  @Override
  public boolean writesText(JobConf conf) {
    OutputFormat<?, ?> format = conf.getOutputFormat();
    return format instanceof TextOutputFormat
        || format instanceof org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
  }

  @Override
  public Format newFormat(JobConf conf, TaskAttemptID attempt) {
    return new Format() {
      @Override
      public JobContext jobContext() {
        return new JobContextImpl(conf, attempt.getJobID());
      }

      @Override
      public TaskAttemptContext taskContext() {
        return new TaskAttemptContextImpl(conf, attempt);
      }

      @Override
      public void checkOutputSpecs() throws IOException {
        conf.getOutputFormat().checkOutputSpecs(fileSystem(conf), conf);
      }

      @Override
      public OutputCommitter committer() {
        return conf.getOutputCommitter();
      }

      @Override
      public long write(Cursor<?> records) throws Exception {
        String number = Integer.toString(attempt.getTaskID().getId());
        return writer.write(
            records,
            conf,
            "part-" + "0".repeat(Math.max(0, PART_DIGITS - number.length())) + number);
      }
    };
  }

  private static FileSystem fileSystem(JobConf conf) throws IOException {
    Path output = FileOutputFormat.getOutputPath(conf);
    return output == null ? FileSystem.get(conf) : output.getFileSystem(conf);
  }
}
