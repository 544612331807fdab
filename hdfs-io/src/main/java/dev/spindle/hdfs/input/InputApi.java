package dev.spindle.hdfs.input;

import java.io.Closeable;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** An InputFormat, behind what differs between Hadoop's two APIs. */
interface InputApi extends Serializable {
  /** A split of either API, and its file if it has exactly one. */
  record Listed(Object split, long length, List<String> hosts, @Nullable Path file) {}

  /** A RecordReader. It is closed even if opening failed. */
  interface Records extends Closeable {
    void open() throws Exception;

    /** Returns a key and a value that the reader will not touch again, or null at the end. */
    @Nullable Tuple2<?, ?> next() throws Exception;
  }

  /** Whether the format is a FileInputFormat. */
  boolean readsFiles();

  InputFiles.Failure failure();

  List<Listed> listSplits(JobConf conf, JobID job) throws Exception;

  Records newReader(Object split, JobConf conf, TaskAttemptID attempt);
}
