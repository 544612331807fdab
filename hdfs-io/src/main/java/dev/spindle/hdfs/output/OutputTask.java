package dev.spindle.hdfs.output;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.TaskOutcome;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.PartitionAction;
import dev.spindle.core.task.RunningTask;
import dev.spindle.core.task.SharedByTasks;
import dev.spindle.hdfs.conf.HadoopJobId;
import dev.spindle.hdfs.conf.SharedConfiguration;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The task's half of the commit protocol. It returns whether it committed anything. */
record OutputTask<T>(
    SharedConfiguration shared, OutputApi api, HadoopJobId job, boolean commitIsRepeatable)
    implements PartitionAction<T, Boolean>, SharedByTasks {
  @Override
  public Boolean run(Cursor<T> records, RunningTask task) throws Exception {
    JobConf conf = shared.copy();
    conf.setClassLoader(task.services().classLoader());
    OutputApi.Format format =
        api.newFormat(
            conf, job.startAttempt(conf, api.taskType(), task.partition(), task.taskId()));
    TaskAttemptContext context = format.taskContext();
    OutputCommitter committer = format.committer();
    try {
      committer.setupTask(context);
      long bytesBefore = bytesWrittenByThisThread();
      task.metrics().add(Metric.OUTPUT_RECORDS, format.write(records));
      task.metrics().add(Metric.OUTPUT_BYTES, bytesWrittenByThisThread() - bytesBefore);
      if (!committer.needsTaskCommit(context)) {
        return false;
      }
      task.requireCommitPermit();
      commit(committer, context, task);
      return true;
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> committer.abortTask(context));
      throw failure;
    }
  }

  private void commit(OutputCommitter committer, TaskAttemptContext context, RunningTask task)
      throws IOException {
    try {
      committer.commitTask(context);
    } catch (IOException | RuntimeException e) {
      if (commitIsRepeatable) {
        throw e;
      }
      String description =
          "Committing partition %d failed (%s). Version 2 of the commit algorithm cannot take back the files that it has moved, so the task is not tried again."
              .formatted(task.partition(), e);
      throw task.abort(new TaskOutcome.Failed(false, description, new byte[0]));
    }
  }

  @SuppressWarnings("deprecation") // Its successor has no counts by thread.
  private static long bytesWrittenByThisThread() {
    return FileSystem.getAllStatistics().stream()
        .mapToLong(statistics -> statistics.getThreadStatistics().getBytesWritten())
        .sum();
  }
}
