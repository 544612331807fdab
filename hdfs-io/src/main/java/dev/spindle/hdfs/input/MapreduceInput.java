package dev.spindle.hdfs.input;

import static java.util.Objects.requireNonNull;

import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** An InputFormat of the {@code mapreduce} API. */
record MapreduceInput(Class<?> format) implements InputApi {
  @Override
  public boolean readsFiles() {
    return FileInputFormat.class.isAssignableFrom(format);
  }

  @Override
  public InputFiles.Failure failure() {
    return InputFiles.Failure.MAPREDUCE;
  }

  @Override
  public List<Listed> listSplits(JobConf conf, JobID job) throws IOException, InterruptedException {
    List<Listed> splits = new ArrayList<>();
    for (InputSplit split : newFormat(conf).getSplits(new JobContextImpl(conf, job))) {
      splits.add(
          new Listed(
              split,
              split.getLength(),
              FileSystems.realHosts(split.getLocations()),
              split instanceof FileSplit part ? part.getPath() : null));
    }
    return splits;
  }

  @Override
  public Records newReader(Object split, JobConf conf, TaskAttemptID attempt) {
    return new Reader(
        newFormat(conf), (InputSplit) split, new TaskAttemptContextImpl(conf, attempt));
  }

  private InputFormat<?, ?> newFormat(JobConf conf) {
    return (InputFormat<?, ?>) ReflectionUtils.newInstance(format, conf);
  }

  private static final class Reader implements Records {
    private final InputFormat<?, ?> format;
    private final InputSplit split;
    private final TaskAttemptContext context;
    private final RecordCopier keys;
    private final RecordCopier values;
    private @Nullable RecordReader<?, ?> reader;

    Reader(InputFormat<?, ?> format, InputSplit split, TaskAttemptContext context) {
      this.format = format;
      this.split = split;
      this.context = context;
      keys = new RecordCopier(context.getConfiguration());
      values = new RecordCopier(context.getConfiguration());
    }

    @Override
    public void open() throws IOException, InterruptedException {
      reader = format.createRecordReader(split, context);
      reader.initialize(split, context);
    }

    @Override
    public @Nullable Tuple2<?, ?> next() throws IOException, InterruptedException {
      RecordReader<?, ?> open = requireNonNull(reader);
      return open.nextKeyValue()
          ? new Tuple2<>(keys.own(open.getCurrentKey()), values.own(open.getCurrentValue()))
          : null;
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
      }
    }
  }
}
