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
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * The task's half of the commit protocol. It returns the name of its attempt, or nothing if that
 * has nothing to commit.
 */
record OutputTask<T>(SharedConfiguration shared, OutputApi api, HadoopJobId job, Commit mode)
    implements PartitionAction<T, String>, SharedByTasks {
  /** How a task's files are committed. */
  enum Commit {
    /** The task leaves them where it wrote them. */
    BY_DRIVER,
    /** By the task, with a permit. A later attempt replaces them. */
    REPEATABLE,
    /** The same, but a commit that fails cannot be taken back. */
    ONCE
  }

  @Override
  public String run(Cursor<T> records, RunningTask task) throws Exception {
    JobConf conf = shared.copy();
    conf.setClassLoader(task.services().classLoader());
    TaskAttemptID attempt = job.startAttempt(conf, api.taskType(), task.partition(), task.taskId());
    if (mode != Commit.BY_DRIVER) {
      return write(records, api.newFormat(conf, attempt), task) ? attempt.toString() : "";
    }
    // If the folder is closed and the job still runs, the driver misses this attempt and says so.
    PendingFolder pending = new PendingFolder(conf, job);
    try {
      boolean wroteNothing =
          !pending.sweepIfClosed() && !write(records, api.newFormat(conf, attempt), task);
      return !pending.sweepIfClosed() && wroteNothing ? "" : attempt.toString();
    } catch (Throwable failure) {
      CleanUp.after(failure, pending::sweepIfClosed);
      throw failure;
    }
  }

  /** Returns whether there was anything to commit. */
  private boolean write(Cursor<T> records, OutputApi.Format format, RunningTask task)
      throws Exception {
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
      if (mode != Commit.BY_DRIVER) {
        task.requireCommitPermit();
        commit(committer, context, task);
      }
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
      if (mode == Commit.REPEATABLE) {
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
