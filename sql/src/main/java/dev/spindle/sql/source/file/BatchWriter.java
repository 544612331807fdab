package dev.spindle.sql.source.file;

import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Writes one file. */
public interface BatchWriter {
  /** Travels to the tasks. */
  interface Factory extends Serializable {
    /** How the files' names end, such as {@code .snappy.parquet}. */
    String extension();

    BatchWriter open(OutputStream file, Configuration conf, RunningTask task) throws IOException;
  }

  void write(Batch batch) throws IOException;

  /** Writes what is still held. It is not called after a failure, and may close the stream. */
  void finish() throws IOException;
}
