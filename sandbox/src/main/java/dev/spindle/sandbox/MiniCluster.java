package dev.spindle.sandbox;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.util.resource.ResourceUtils;

/**
 * One NameNode and DataNode, one ResourceManager and two NodeManagers, all on loopback. They run
 * until the JVM ends. Thread-safe.
 *
 * <p>Hadoop's own MiniYARNCluster can neither add a node nor keep its nodes through a restart of
 * the ResourceManager, so the daemons are started here, and speak RPC as on a real cluster.
 */
public final class MiniCluster {
  private static final int NODES = 2;
  private static final Duration NODE_START_LIMIT = Duration.ofMinutes(2);
  private static final String ANY_PORT = "localhost:0";

  private static final List<String> ADDRESSES =
      List.of(
          YarnConfiguration.RM_ADDRESS,
          YarnConfiguration.RM_ADMIN_ADDRESS,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS,
          YarnConfiguration.NM_ADDRESS,
          YarnConfiguration.NM_LOCALIZER_ADDRESS,
          YarnConfiguration.NM_WEBAPP_ADDRESS);

  /** All that a client needs. The daemons' other settings name classes that clients lack. */
  private static final Map<String, List<String>> CLIENT_FILES =
      Map.of(
          "core-site.xml", List.of(FileSystem.FS_DEFAULT_NAME_KEY),
          "hdfs-site.xml", List.of(DFSConfigKeys.DFS_REPLICATION_KEY),
          "yarn-site.xml",
              List.of(
                  YarnConfiguration.RM_ADDRESS,
                  YarnConfiguration.RM_SCHEDULER_ADDRESS,
                  YarnConfiguration.PROXY_ADDRESS,
                  YarnConfiguration.RM_WEBAPP_ADDRESS,
                  YarnConfiguration.LOG_AGGREGATION_ENABLED));

  private record Node(NodeManager manager, Path disk) {}

  private final Path folder;
  private final FileSystem hdfs;
  private final List<Node> nodes = new CopyOnWriteArrayList<>();

  // Guarded by this.
  private Configuration settings;
  private ResourceManager resourceManager;
  private int nodesStarted;

  private MiniCluster(Path folder, FileSystem hdfs, Configuration settings) {
    this.folder = folder;
    this.hdfs = hdfs;
    this.resourceManager = startResourceManager(settings);
    this.settings = new YarnConfiguration(resourceManager.getConfig()); // Now with its ports.
  }

  /** Starts the daemons, with {@code extra} over their usual settings. */
  public static MiniCluster start(Path folder, int nodeMegabytes, Map<String, String> extra)
      throws IOException, InterruptedException {
    // The daemons take the places of their working files from these alone.
    System.setProperty("test.build.data", folder.toString());
    System.setProperty("java.io.tmpdir", Files.createDirectory(folder.resolve("tmp")).toString());
    Configuration settings = daemonSettings(folder, nodeMegabytes);
    extra.forEach(settings::set);
    // YARN reads the bounds on containers once for the JVM, and would take them from its defaults.
    ResourceUtils.resetResourceTypes(settings);

    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(settings, folder.resolve("hdfs").toFile()).build();
    hdfs.getFileSystem().mkdirs(hdfs.getFileSystem().getHomeDirectory());
    settings.set(FileSystem.FS_DEFAULT_NAME_KEY, hdfs.getURI().toString());

    MiniCluster cluster = new MiniCluster(folder, hdfs.getFileSystem(), settings);
    for (int i = 0; i < NODES; i++) {
      cluster.addNode();
    }
    cluster.awaitNodes();
    cluster.writeClientSettings(Map.of());
    return cluster;
  }

  /** Starts daemons that admit only the realm's users. */
  static MiniCluster startSecure(Path folder, int nodeMegabytes, Realm realm)
      throws IOException, InterruptedException {
    Configuration login = new Configuration();
    realm.daemonSettings().forEach(login::set);
    UserGroupInformation.setConfiguration(login);
    MiniCluster cluster = start(folder, nodeMegabytes, realm.daemonSettings());
    realm.makeHomeFolders(cluster.hdfs);
    cluster.writeClientSettings(Realm.CLIENT_KEYS);
    return cluster;
  }

  private static Configuration daemonSettings(Path folder, int nodeMegabytes) {
    Configuration settings = new YarnConfiguration();
    settings.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    settings.setBoolean(YarnConfiguration.IS_MINI_YARN_CLUSTER, true);
    ADDRESSES.forEach(key -> settings.set(key, ANY_PORT));
    settings.setInt(DFSConfigKeys.DFS_REPLICATION_KEY, 1);
    settings.setInt(YarnConfiguration.NM_PMEM_MB, nodeMegabytes);
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB, nodeMegabytes);
    settings.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    settings.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 0.5f);
    // YARN grants and frees containers only at a node's heartbeat, by default once a second.
    settings.setLong(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 200);
    // Otherwise the nodes leave memory limits to control groups, which they do not have here.
    settings.setBoolean(YarnConfiguration.NM_MEMORY_RESOURCE_ENFORCED, false);
    // For `spindle logs`. The nodes keep their own copies too.
    settings.setBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, true);
    settings.setBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLE_LOCAL_CLEANUP, false);
    // A laptop's disk is often fuller than the daemons would accept.
    settings.setFloat(YarnConfiguration.NM_MAX_PER_DISK_UTILIZATION_PERCENTAGE, 100);
    settings.setLong(DFSConfigKeys.DFS_NAMENODE_DU_RESERVED_KEY, 0);
    settings.setLong(DFSConfigKeys.DFS_BLOCK_SIZE_KEY, 32 << 20);
    return settings;
  }

  private static ResourceManager startResourceManager(Configuration settings) {
    ResourceManager started = new ResourceManager();
    Configuration own = new YarnConfiguration(settings);
    own.unset(YarnConfiguration.PROXY_ADDRESS); // With one, it would not run the proxy itself.
    started.init(own);
    started.start();
    String webAddress = own.get(YarnConfiguration.RM_WEBAPP_ADDRESS);
    own.set(YarnConfiguration.PROXY_ADDRESS, webAddress);
    try {
      // For its links it has noted this machine's name, on whose address nothing listens, and the
      // port 0. No method corrects that.
      FieldUtils.writeField(started.getRMContext(), "proxyHostAndPort", webAddress, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return started;
  }

  private synchronized void addNode() throws IOException {
    Path home = folder.resolve("yarn/node-" + nodesStarted++);
    Path disk = Files.createDirectories(home.resolve("local"));
    Configuration own = new YarnConfiguration(settings);
    own.set(YarnConfiguration.NM_LOCAL_DIRS, disk.toString());
    own.set(YarnConfiguration.NM_LOG_DIRS, home.resolve("logs").toString());
    NodeManager manager = new NodeManager();
    manager.init(own);
    manager.start();
    nodes.add(new Node(manager, disk));
  }

  private synchronized void awaitNodes() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + NODE_START_LIMIT.toNanos();
    while (resourceManager.getResourceScheduler().getNumClusterNodes() < nodes.size()) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("The NodeManagers did not reach the ResourceManager.");
      }
      TimeUnit.MILLISECONDS.timedWait(this, 10);
    }
  }

  private synchronized void writeClientSettings(Map<String, List<String>> moreKeys)
      throws IOException {
    Files.createDirectories(clientSettings());
    for (Map.Entry<String, List<String>> file : CLIENT_FILES.entrySet()) {
      Configuration client = new Configuration(false);
      file.getValue().forEach(key -> client.set(key, settings.get(key)));
      moreKeys
          .getOrDefault(file.getKey(), List.of())
          .forEach(key -> client.set(key, settings.get(key)));
      try (OutputStream output = Files.newOutputStream(clientSettings().resolve(file.getKey()))) {
        client.writeXml(output);
      }
    }
  }

  /** What {@code HADOOP_CONF_DIR} should name. */
  public Path clientSettings() {
    return folder.resolve("conf");
  }

  synchronized String webAddress() {
    return "http://" + settings.get(YarnConfiguration.RM_WEBAPP_ADDRESS);
  }

  public FileSystem hdfs() {
    return hdfs;
  }

  /** The local folder of each live node. Its containers' logs are beside it, in {@code logs}. */
  public List<Path> disks() {
    return nodes.stream().map(Node::disk).toList();
  }

  /**
   * Stops the node that has this disk, erases the disk and starts another node. Returns false if
   * the node is already gone.
   */
  public synchronized boolean replaceNode(Path disk) throws IOException {
    Optional<Node> node = nodes.stream().filter(live -> live.disk().equals(disk)).findFirst();
    if (node.isPresent()) {
      nodes.remove(node.get());
      node.get().manager().stop();
      Folders.deleteRecursively(disk);
      addNode();
    }
    return node.isPresent();
  }

  /** Applications survive this only if the daemons' settings turn recovery on. */
  public synchronized void restartResourceManager() {
    resourceManager.stop();
    resourceManager = startResourceManager(settings);
  }
}
