package org.apache.spark.input;

import dev.spindle.api.context.SparkErrors;
import dev.spindle.hdfs.input.BinaryFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/**
 * A file that has not been read yet. It can be cached, shuffled and collected. Errors are thrown as
 * undeclared {@link IOException}s.
 */
public class PortableDataStream implements Serializable {
  private final BinaryFile file;

  /** For the engine. */
  public PortableDataStream(BinaryFile file) {
    this.file = file;
  }

  /** The caller closes the stream. */
  public DataInputStream open() {
    return SparkErrors.translating(file::open);
  }

  public byte[] toArray() {
    return SparkErrors.translating(file::toArray);
  }

  public String getPath() {
    return file.path();
  }

  public Configuration getConfiguration() {
    return file.configuration();
  }
}
