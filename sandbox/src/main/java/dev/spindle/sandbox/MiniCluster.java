package dev.spindle.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * One NameNode and DataNode, one ResourceManager and two NodeManagers, all on loopback. They run
 * until the JVM ends.
 */
final class MiniCluster {
  private static final int NODES = 2;
  private static final Duration NODE_START_LIMIT = Duration.ofMinutes(2);

  /** All that a client needs. The daemons' other settings name classes that clients lack. */
  private static final Map<String, List<String>> CLIENT_FILES =
      Map.of(
          "core-site.xml", List.of(FileSystem.FS_DEFAULT_NAME_KEY),
          "hdfs-site.xml", List.of(DFSConfigKeys.DFS_REPLICATION_KEY),
          "yarn-site.xml",
              List.of(
                  YarnConfiguration.RM_ADDRESS,
                  YarnConfiguration.RM_SCHEDULER_ADDRESS,
                  YarnConfiguration.RM_WEBAPP_ADDRESS));

  private final MiniYARNCluster yarn;

  private MiniCluster(MiniYARNCluster yarn) {
    this.yarn = yarn;
  }

  static MiniCluster start(Path folder, int nodeMegabytes)
      throws IOException, YarnException, InterruptedException {
    // The daemons take the places of their working files from these alone.
    System.setProperty("test.build.data", folder.toString());
    System.setProperty("java.io.tmpdir", Files.createDirectory(folder.resolve("tmp")).toString());
    Configuration settings = daemonSettings(folder, nodeMegabytes);

    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(settings, folder.resolve("hdfs").toFile()).build();
    hdfs.getFileSystem().mkdirs(hdfs.getFileSystem().getHomeDirectory());
    settings.set(FileSystem.FS_DEFAULT_NAME_KEY, hdfs.getURI().toString());

    MiniYARNCluster yarn = new MiniYARNCluster("yarn", NODES, 1, 1);
    yarn.init(settings);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(NODE_START_LIMIT.toMillis())) {
      throw new IOException("The NodeManagers did not reach the ResourceManager.");
    }
    return new MiniCluster(yarn);
  }

  private static Configuration daemonSettings(Path folder, int nodeMegabytes) {
    Configuration settings = new YarnConfiguration();
    settings.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    settings.setInt(DFSConfigKeys.DFS_REPLICATION_KEY, 1);
    settings.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, nodeMegabytes);
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB, nodeMegabytes);
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    settings.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 0.5f);
    // Enforce memory limits as a real cluster does.
    settings.setBoolean(YarnConfiguration.YARN_MINICLUSTER_CONTROL_RESOURCE_MONITORING, true);
    // A laptop's disk is often fuller than the daemons would accept.
    settings.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    settings.setLong(DFSConfigKeys.DFS_NAMENODE_DU_RESERVED_KEY, 0);
    settings.setLong(DFSConfigKeys.DFS_BLOCK_SIZE_KEY, 32 << 20);
    return settings;
  }

  /** Writes what {@code HADOOP_CONF_DIR} should hold. */
  void writeClientSettings(Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, List<String>> file : CLIENT_FILES.entrySet()) {
      Configuration client = new Configuration(false);
      file.getValue().forEach(key -> client.set(key, yarn.getConfig().get(key)));
      try (OutputStream output = Files.newOutputStream(folder.resolve(file.getKey()))) {
        client.writeXml(output);
      }
    }
  }

  String webAddress() {
    return "http://" + yarn.getConfig().get(YarnConfiguration.RM_WEBAPP_ADDRESS);
  }
}
