package dev.spindle.hdfs.output;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.fs.FormatUser;
import java.io.IOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** An OutputFormat of the {@code mapreduce} API. */
record MapreduceOutput() implements OutputApi {
  @Override
  public TaskType taskType() {
    return TaskType.REDUCE;
  }

  @Override
  public boolean writesText(JobConf conf) {
    return TextOutputFormat.class.isAssignableFrom(formatClass(conf));
  }

  @Override
  public Format newFormat(JobConf conf, TaskAttemptID attempt) {
    OutputFormat<Object, Object> format =
        Unchecked.cast(ReflectionUtils.newInstance(formatClass(conf), conf));
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, attempt);
    return new Format() {
      @Override
      public JobContext jobContext() {
        return context;
      }

      @Override
      public TaskAttemptContext taskContext() {
        return context;
      }

      @Override
      public void checkOutputSpecs() throws IOException, InterruptedException {
        format.checkOutputSpecs(context);
      }

      @Override
      public OutputCommitter committer() throws IOException, InterruptedException {
        return format.getOutputCommitter(context);
      }

      @Override
      public long write(Cursor<?> records) throws Exception {
        RecordWriter<Object, Object> pairs = FormatUser.open(() -> format.getRecordWriter(context));
        return OutputApi.writePairs(records, pairs::write, () -> pairs.close(context));
      }
    };
  }

  private static Class<?> formatClass(JobConf conf) {
    return conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class);
  }
}
