package dev.spindle.hdfs.output;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Where one attempt puts the files that it adds to an {@link OutputFolder}. */
public final class TaskFiles {
  /** Writes a partition's records as any number of files. */
  public interface Writer<T> extends Serializable {
    /** Closes what it opened in any case, and returns the number of records written. */
    long write(Cursor<T> records, TaskFiles files) throws Exception;
  }

  private final Path folder;
  private final Configuration conf;

  TaskFiles(Path folder, Configuration conf) {
    this.folder = folder;
    this.conf = conf;
  }

  public Configuration conf() {
    return conf;
  }

  /** The name may start with folders. */
  public OutputStream create(String name) throws IOException {
    return FileSystems.get(folder, conf).create(FileSystems.child(folder, name), false);
  }
}
