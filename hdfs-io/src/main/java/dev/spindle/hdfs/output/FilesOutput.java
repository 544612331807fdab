package dev.spindle.hdfs.output;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.io.IOException;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Files that a writer names and fills itself, under the file system's committer. */
record FilesOutput<T>(TaskFiles.Writer<T> writer) implements OutputApi {
  @Override
  public TaskType taskType() {
    return TaskType.MAP;
  }

  @Override
  public boolean writesText(JobConf conf) {
    return false;
  }

  @Override
  public Format newFormat(JobConf conf, TaskAttemptID attempt) throws IOException {
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, attempt);
    PathOutputCommitter committer =
        PathOutputCommitterFactory.createCommitter(FileOutputFormat.getOutputPath(conf), context);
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
      public void checkOutputSpecs() {
        // Whoever asked for the save has decided what becomes of a folder that exists.
      }

      @Override
      public PathOutputCommitter committer() {
        return committer;
      }

      @Override
      public long write(Cursor<?> records) throws Exception {
        return writer.write(Unchecked.cast(records), new TaskFiles(committer.getWorkPath(), conf));
      }
    };
  }
}
