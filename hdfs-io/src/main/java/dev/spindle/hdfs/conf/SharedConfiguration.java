package dev.spindle.hdfs.conf;

import dev.spindle.core.task.SharedByTasks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * The driver's configuration on its way to tasks. It travels as plain pairs, and an executor adds
 * nothing from its own class path.
 */
public final class SharedConfiguration implements SharedByTasks {
  private final String[] keysAndValues;
  private transient volatile @Nullable JobConf conf;
  private transient volatile @Nullable CompressionCodecFactory codecs;

  /** Takes over {@code snapshot}, which nothing may change afterwards. */
  public SharedConfiguration(JobConf snapshot) {
    List<String> flat = new ArrayList<>();
    for (Map.Entry<String, String> entry : snapshot) {
      flat.add(entry.getKey());
      flat.add(entry.getValue());
    }
    keysAndValues = flat.toArray(String[]::new);
    conf = snapshot;
  }

  /** The one instance, for code that is known only to read it. */
  public JobConf readOnly() {
    JobConf known = conf;
    if (known == null) {
      known = new JobConf(false);
      for (int i = 0; i < keysAndValues.length; i += 2) {
        known.set(keysAndValues[i], keysAndValues[i + 1]);
      }
      conf = known;
    }
    return known;
  }

  /** A copy with the current user's credentials, for formats and committers, which write to it. */
  public JobConf copy() throws IOException {
    JobConf copy = new JobConf(readOnly());
    HadoopConfigurations.addUserCredentials(copy);
    return copy;
  }

  /** Returns the codec that the file's suffix names, if any. */
  public @Nullable CompressionCodec codecOf(Path file) {
    if (file.getName().indexOf('.') < 0) {
      return null; // Spares loading the codecs for a folder of part files.
    }
    CompressionCodecFactory known = codecs;
    if (known == null) {
      known = new CompressionCodecFactory(readOnly());
      codecs = known;
    }
    return known.getCodec(file);
  }
}
