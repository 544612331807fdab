package dev.spindle.hdfs.conf;

import java.io.Serializable;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * The MapReduce job that formats and committers believe they run in. It is made on the driver,
 * once.
 */
public record HadoopJobId(String tracker, int number) implements Serializable {
  /** Random, since jobs that start in the same second may share temporary folders. */
  public static HadoopJobId random() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new HadoopJobId(
        System.currentTimeMillis() + Long.toString(random.nextLong(Long.MAX_VALUE)),
        random.nextInt(1, Integer.MAX_VALUE));
  }

  public JobID id() {
    return new JobID(tracker, number);
  }

  /**
   * Writes an attempt's identity into its own configuration.
   *
   * @param taskId unlike an attempt's number, this does not start again with each stage attempt
   */
  public TaskAttemptID startAttempt(JobConf conf, TaskType type, int partition, long taskId) {
    TaskAttemptID attempt =
        new TaskAttemptID(new TaskID(id(), type, partition), (int) (taskId & Integer.MAX_VALUE));
    conf.set(MRJobConfig.ID, attempt.getJobID().toString());
    conf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    conf.setBoolean(MRJobConfig.TASK_ISMAP, true);
    conf.setInt(MRJobConfig.TASK_PARTITION, partition);
    return attempt;
  }
}
