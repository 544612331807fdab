package dev.spindle.hdfs.input;

import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file that is read only when asked, in whichever process holds the handle. */
public final class BinaryFile implements Serializable {
  private final String path;
  private final Map<String, String> configurationChanges;
  private transient @Nullable Configuration conf;

  BinaryFile(String path, Map<String, String> configurationChanges, Configuration conf) {
    this.path = path;
    this.configurationChanges = configurationChanges;
    this.conf = conf;
  }

  public String path() {
    return path;
  }

  /** Returns a copy of the configuration that the file is opened with. */
  public Configuration configuration() {
    return new Configuration(conf());
  }

  /** Opens the stored bytes, which are not decompressed. The caller closes the stream. */
  public DataInputStream open() throws IOException {
    return FileSystems.open(new Path(path), conf());
  }

  public byte[] toArray() throws IOException {
    try (DataInputStream in = open()) {
      return in.readAllBytes();
    }
  }

  private synchronized Configuration conf() {
    if (conf == null) {
      conf = HadoopConfigurations.withChanges(configurationChanges);
    }
    return conf;
  }
}
