package dev.spindle.hdfs.output;

import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.conf.HadoopJobId;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Where attempts write under Hadoop's own committer. The driver commits for them, so that one that
 * was given up for dead can change nothing.
 *
 * <pre>
 * OUTPUT/_temporary/JOB/_open               is there until the job ends
 * OUTPUT/_temporary/JOB/_temporary/ATTEMPT  an attempt's files
 * OUTPUT/_temporary/JOB+1/ATTEMPT           the same, once committed
 * </pre>
 */
final class PendingFolder {
  private final FileSystem files;
  private final int number;
  private final Path temporary;
  private final Path own;
  private final Path openMark;

  PendingFolder(JobConf conf, HadoopJobId job) throws IOException {
    Path output = FileOutputFormat.getOutputPath(conf);
    files = FileSystems.get(output, conf);
    number = job.number();
    temporary = new Path(output, FileOutputCommitter.PENDING_DIR_NAME);
    own = new Path(temporary, Integer.toString(number));
    openMark = new Path(own, "_open");
  }

  void open() throws IOException {
    if (!files.mkdirs(openMark)) {
      throw new SpindleException(
          "Cannot create the output folder "
              + temporary.getParent()
              + ". Check that you may write there.");
    }
  }

  /** Returns whether the job has ended, and then removes what a late attempt has made again. */
  boolean sweepIfClosed() throws IOException {
    if (files.exists(openMark)) {
      return false;
    }
    files.delete(own, true);
    try {
      if (files.listStatus(temporary).length == 0) {
        files.delete(temporary, false);
      }
    } catch (FileNotFoundException e) {
      // Nothing was made again.
    }
    return true;
  }

  /**
   * Leaves exactly these attempts where {@code context}'s committer looks for committed tasks. One
   * rename takes them there, to a job attempt whose paths no task knows.
   *
   * @param attempts by partition; empty for one that wrote nothing
   */
  void commit(List<String> attempts, JobContext context) throws IOException {
    Path written = new Path(own, FileOutputCommitter.PENDING_DIR_NAME);
    Path committed = new Path(temporary, Integer.toString(number + 1));
    context.getConfiguration().setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, number + 1);
    if (!files.exists(written)) {
      files.mkdirs(committed);
    } else if (!files.rename(written, committed)) {
      throw new IOException("Cannot rename %s to %s".formatted(written, committed));
    }
    Set<String> others = new HashSet<>();
    Arrays.stream(files.listStatus(committed))
        .forEach(entry -> others.add(entry.getPath().getName()));
    for (int partition = 0; partition < attempts.size(); partition++) {
      String attempt = attempts.get(partition);
      // Another job that ends in the same folder deletes all that is pending.
      if (!attempt.isEmpty() && !others.remove(attempt)) {
        throw new SpindleException(
            "The output of partition %d has vanished from %s. Is another job writing to the same folder?"
                .formatted(partition, own));
      }
    }
    for (String lost : others) {
      OutputJob.delete(files, new Path(committed, lost));
    }
  }
}
