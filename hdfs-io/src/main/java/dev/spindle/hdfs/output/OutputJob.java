package dev.spindle.hdfs.output;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.HadoopJobId;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The driver's half of the commit protocol, for one save. */
final class OutputJob {
  /** Where the S3A and manifest committers look for a job's identity. */
  private static final List<String> UUID_KEYS =
      List.of("fs.s3a.committer.uuid", "spark.sql.sources.writeJobUUID");

  private final Driver driver;
  private final JobConf conf;
  private final OutputApi api;
  private final HadoopJobId job = HadoopJobId.random();

  /** Takes over {@code conf}. */
  OutputJob(Driver driver, JobConf conf, OutputApi api) throws IOException {
    this.driver = driver;
    this.conf = conf;
    this.api = api;
    HadoopConfigurations.addUserCredentials(conf);
    String uuid = UUID.randomUUID().toString();
    UUID_KEYS.forEach(key -> conf.set(key, uuid));
    // It names the job's folder under _temporary, so what a dead job left there is not published.
    conf.setInt(MRJobConfig.APPLICATION_ATTEMPT_ID, job.number());
  }

  <T> void run(RDD<T> rdd) throws Exception {
    OutputApi.Format format = api.newFormat(conf, job.startAttempt(conf, api.taskType(), 0, 0));
    if (driver.settings().get(InputOutputSettings.VALIDATE_OUTPUT)) {
      format.checkOutputSpecs();
    }
    rdd.partitionCount(); // Missing input fails here, before anything is made.
    JobContext context = format.jobContext();
    OutputCommitter committer = format.committer();
    Path folder = FileOutputFormat.getOutputPath(conf);
    Path newFolder = folder == null || FileSystems.get(folder, conf).exists(folder) ? null : folder;
    boolean movesFilesAtTaskCommit =
        (committer instanceof FileOutputCommitter
                || committer instanceof org.apache.hadoop.mapred.FileOutputCommitter)
            && conf.getInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1) != 1;
    try {
      committer.setupJob(context);
      // Only now, since checking and setting up may write to the configuration.
      SharedConfiguration shared = new SharedConfiguration(new JobConf(conf));
      List<Boolean> committed =
          driver.runJob(rdd, new OutputTask<T>(shared, api, job, !movesFilesAtTaskCommit));
      if (folder != null && !movesFilesAtTaskCommit && isStandard(committer)) {
        confirmTaskCommits(FileOutputCommitter.getJobAttemptPath(context, folder), committed);
      }
      committer.commitJob(context);
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> committer.abortJob(context, JobStatus.State.FAILED));
      if (newFolder != null) {
        CleanUp.after(failure, () -> deleteUnlessComplete(newFolder));
      }
      throw failure;
    }
  }

  /** Subclasses may keep their tasks' files elsewhere. */
  private static boolean isStandard(OutputCommitter committer) {
    return committer.getClass() == FileOutputCommitter.class
        || committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class;
  }

  /**
   * The committer publishes whatever it finds, and another job that ends in the same folder deletes
   * it all.
   */
  private void confirmTaskCommits(Path pending, List<Boolean> committed) throws IOException {
    FileSystem fs = FileSystems.get(pending, conf);
    Set<String> present = new HashSet<>();
    if (fs.exists(pending)) {
      Arrays.stream(fs.listStatus(pending))
          .forEach(entry -> present.add(entry.getPath().getName()));
    }
    for (int partition = 0; partition < committed.size(); partition++) {
      String name = new TaskID(job.id(), api.taskType(), partition).toString();
      if (committed.get(partition) && !present.contains(name)) {
        throw new SpindleException(
            "The output of partition %d has vanished from %s. Is another job writing to the same folder?"
                .formatted(partition, pending));
      }
      if (!committed.get(partition) && present.contains(name)) {
        delete(
            fs,
            new Path(pending, name)); // From an attempt that was lost; its successor wrote nothing.
      }
    }
  }

  /** Another job that began at the same moment may have filled the folder. */
  private void deleteUnlessComplete(Path folder) throws IOException {
    FileSystem fs = FileSystems.get(folder, conf);
    if (!fs.exists(new Path(folder, FileOutputCommitter.SUCCEEDED_FILE_NAME))) {
      delete(fs, folder);
    }
  }

  private static void delete(FileSystem fs, Path folder) throws IOException {
    if (!fs.delete(folder, true) && fs.exists(folder)) {
      throw new IOException("Cannot delete " + folder);
    }
  }
}
