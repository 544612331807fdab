package dev.spindle.hdfs.output;

import dev.spindle.core.driver.Driver;
import dev.spindle.core.lineage.RDD;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.conf.HadoopJobId;
import dev.spindle.hdfs.conf.InputOutputSettings;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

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
    Path folder = FileOutputFormat.getOutputPath(conf);
    Optional<OutputJournal> journal = OutputJournal.of(driver.settings(), conf);
    if (folder != null && journal.isPresent()) {
      journal.get().removeIfSavedEarlier(qualified(folder));
    }
    OutputApi.Format format = api.newFormat(conf, job.startAttempt(conf, api.taskType(), 0, 0));
    if (driver.settings().get(InputOutputSettings.VALIDATE_OUTPUT)) {
      format.checkOutputSpecs();
    }
    rdd.partitionCount(); // Missing input fails here, before anything is made.
    if (folder == null || FileSystems.get(folder, conf).exists(folder)) {
      write(rdd, format, folder);
    } else {
      writeNew(rdd, format, qualified(folder), journal);
    }
  }

  private Path qualified(Path folder) throws IOException {
    return FileSystems.get(folder, conf).makeQualified(folder);
  }

  private <T> void writeNew(
      RDD<T> rdd, OutputApi.Format format, Path folder, Optional<OutputJournal> journal)
      throws Exception {
    if (journal.isPresent()) {
      journal.get().begun(folder);
    }
    try {
      write(rdd, format, folder);
    } catch (Throwable failure) {
      CleanUp.after(
          failure,
          () -> {
            deleteUnlessComplete(folder);
            if (journal.isPresent()) {
              journal.get().abandoned(folder);
            }
          });
      throw failure;
    }
    if (journal.isPresent()) {
      journal.get().saved(folder);
    }
  }

  private <T> void write(RDD<T> rdd, OutputApi.Format format, @Nullable Path folder)
      throws Exception {
    JobContext context = format.jobContext();
    OutputCommitter committer = format.committer();
    OutputTask.Commit commit = commitOf(committer, folder);
    try {
      committer.setupJob(context);
      if (commit == OutputTask.Commit.BY_DRIVER) {
        new PendingFolder(conf, job).open();
      }
      // Only now, since checking and setting up may write to the configuration.
      SharedConfiguration shared = new SharedConfiguration(new JobConf(conf));
      List<String> attempts = driver.runJob(rdd, new OutputTask<T>(shared, api, job, commit));
      if (commit == OutputTask.Commit.BY_DRIVER) {
        new PendingFolder(conf, job).commit(attempts, context);
      }
      committer.commitJob(context);
    } catch (Throwable failure) {
      CleanUp.after(failure, () -> committer.abortJob(context, JobStatus.State.FAILED));
      throw failure;
    }
  }

  private OutputTask.Commit commitOf(OutputCommitter committer, @Nullable Path folder)
      throws IOException {
    if ((committer instanceof FileOutputCommitter
            || committer instanceof org.apache.hadoop.mapred.FileOutputCommitter)
        && conf.getInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1) != 1) {
      return OutputTask.Commit.ONCE;
    }
    // Subclasses may keep their tasks' files elsewhere.
    boolean isStandard =
        folder != null
            && (committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class
                || (committer.getClass() == FileOutputCommitter.class
                    && qualified(folder)
                        .equals(((FileOutputCommitter) committer).getOutputPath())));
    return isStandard ? OutputTask.Commit.BY_DRIVER : OutputTask.Commit.REPEATABLE;
  }

  /** Another job that began at the same moment may have filled the folder. */
  private void deleteUnlessComplete(Path folder) throws IOException {
    FileSystem fs = FileSystems.get(folder, conf);
    if (!fs.exists(new Path(folder, FileOutputCommitter.SUCCEEDED_FILE_NAME))) {
      delete(fs, folder);
    }
  }

  static void delete(FileSystem fs, Path folder) throws IOException {
    if (!fs.delete(folder, true) && fs.exists(folder)) {
      throw new IOException("Cannot delete " + folder);
    }
  }
}
