package dev.spindle.hdfs.output;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import scala.Tuple2;

/** The configured OutputFormat, behind what differs between Hadoop's two APIs. */
interface OutputApi extends Serializable {
  /**
   * An instance of the format with its committer. Formats remember their committer, so each attempt
   * has its own.
   */
  interface Format {
    JobContext jobContext();

    TaskAttemptContext taskContext();

    void checkOutputSpecs() throws Exception;

    OutputCommitter committer() throws Exception;

    /** Writes all records, closes what it opened in any case, and returns their number. */
    long write(Cursor<?> records) throws Exception;
  }

  /** Decides whether files are named part-m-00000 or part-r-00000. */
  TaskType taskType();

  /** Whether the format is a TextOutputFormat. */
  boolean writesText(JobConf conf);

  Format newFormat(JobConf conf, TaskAttemptID attempt) throws Exception;

  /** Where a format's RecordWriter takes a pair. */
  interface PairWriter {
    void write(Object key, Object value) throws Exception;
  }

  /** Does what {@link Format#write} says, with a RecordWriter's two methods. */
  static long writePairs(Cursor<?> records, PairWriter writer, AutoCloseable close)
      throws Exception {
    try (close) {
      long count = 0;
      for (Object record = records.next(); record != Cursor.END; record = records.next()) {
        Tuple2<?, ?> pair = Unchecked.cast(record);
        writer.write(pair._1(), pair._2());
        count++;
      }
      return count;
    }
  }
}
