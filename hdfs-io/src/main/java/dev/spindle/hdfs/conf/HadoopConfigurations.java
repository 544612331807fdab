package dev.spindle.hdfs.conf;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.compress.Compression;
import dev.spindle.hdfs.fs.NioLocalFileSystem;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes Hadoop configurations. */
public final class HadoopConfigurations {
  private static final String SETTINGS_PREFIX = "spark.hadoop.";

  /** Where the engine's defaults differ from Hadoop's. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          // Version 2 publishes each task's files at once, so a failed job leaves some.
          "mapreduce.fileoutputcommitter.algorithm.version",
          "1",
          "io.file.buffer.size",
          "65536",
          // Closing an HDFS file often asks the NameNode twice, by default 400 ms apart. The pause
          // doubles, so more tries keep the total wait.
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms",
          "5",
          "dfs.client.block.write.locateFollowingBlock.retries",
          "12",
          NioLocalFileSystem.IMPLEMENTATION_KEY,
          NioLocalFileSystem.class.getName());

  static {
    // Each resource that is added later makes every configuration parse all its files again.
    HdfsConfiguration.init();
    ConfigUtil.loadResources();
  }

  private HadoopConfigurations() {}

  /**
   * Returns the class path's site files, overridden by the settings under {@code spark.hadoop.}.
   */
  public static Configuration create(Settings settings) {
    Configuration conf = new Configuration();
    applyDefaults(conf);
    settings.under(SETTINGS_PREFIX).forEach(conf::set);
    return conf;
  }

  /** Returns a copy for one input or output, which later changes to the original do not reach. */
  public static JobConf snapshot(Configuration original) {
    JobConf conf = new JobConf(original);
    applyDefaults(conf);
    Compression.registerStandIns(conf);
    if (NioLocalFileSystem.isChosenIn(conf)) {
      // The cache may hold Hadoop's own, if user code asked first. An instance holds no resources.
      conf.setBoolean("fs.file.impl.disable.cache", true);
    }
    return conf;
  }

  /** Spares formats asking for tokens that the user has, which only a Kerberos login could get. */
  public static void addUserCredentials(JobConf conf) throws IOException {
    // A new set: copies of a JobConf share theirs, and it is not thread-safe.
    Credentials credentials = UserGroupInformation.getCurrentUser().getCredentials();
    credentials.mergeAll(conf.getCredentials());
    conf.setCredentials(credentials);
  }

  /**
   * Returns the entries that do not come from Hadoop's own defaults, which are far fewer than all.
   */
  public static Map<String, String> changes(Configuration conf) {
    Map<String, String> changes = new HashMap<>();
    for (Map.Entry<String, String> entry : conf) {
      if (!isHadoopDefault(conf, entry.getKey())) {
        changes.put(entry.getKey(), entry.getValue());
      }
    }
    return changes;
  }

  /** The reverse of {@link #changes}. */
  public static Configuration withChanges(Map<String, String> changes) {
    Configuration conf = new Configuration(Parsed.DEFAULT_FILES);
    changes.forEach(conf::set);
    return conf;
  }

  /** Whether neither a site file nor a program has set the key. */
  public static boolean isHadoopDefault(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources == null
        || sources.length == 0
        || sources[sources.length - 1].endsWith("-default.xml");
  }

  private static void applyDefaults(Configuration conf) {
    DEFAULTS.forEach(
        (key, value) -> {
          if (isHadoopDefault(conf, key)) {
            conf.set(key, value);
          }
        });
  }

  /** A holder, so that the files are parsed once and only if they are needed. */
  private static final class Parsed {
    static final Configuration DEFAULT_FILES = new Configuration(false);

    static {
      DEFAULT_FILES.addResource("core-default.xml");
    }
  }
}
