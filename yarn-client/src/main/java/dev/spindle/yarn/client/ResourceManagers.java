package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.yarn.security.Login;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** How the submitter reaches the ResourceManager. */
final class ResourceManagers {
  private static final Duration CONNECT_TIME = Duration.ofSeconds(30);

  private ResourceManagers() {}

  /** Returns a started client, which has not yet connected. */
  static YarnClient client(Configuration configuration) throws IOException {
    HadoopFolders.requireCluster();
    Login.requireCredentials();
    YarnClient yarn = YarnClient.createYarnClient();
    yarn.init(impatient(configuration));
    yarn.start();
    return yarn;
  }

  /** By default Hadoop tries a silent ResourceManager for hours, without a word. */
  private static Configuration impatient(Configuration usual) {
    Configuration impatient = new Configuration(usual);
    String waitKey = YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS;
    if (HadoopConfigurations.isHadoopDefault(usual, waitKey)) {
      impatient.setLong(waitKey, CONNECT_TIME.toMillis());
      impatient.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 1000);
    }
    impatient.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
    return impatient;
  }

  /** Of several, the first's. */
  static InetSocketAddress address(Configuration configuration) {
    YarnConfiguration first = new YarnConfiguration(configuration);
    if (HAUtil.isHAEnabled(first)) {
      first.set(YarnConfiguration.RM_HA_ID, HAUtil.getRMHAIds(first).iterator().next());
    }
    return first.getSocketAddr(
        YarnConfiguration.RM_ADDRESS,
        YarnConfiguration.DEFAULT_RM_ADDRESS,
        YarnConfiguration.DEFAULT_RM_PORT);
  }

  static SpindleException unusable(Configuration configuration, Exception cause) {
    return new SpindleException(
        "Cannot use the ResourceManager at %s. Check HADOOP_CONF_DIR, and that YARN is running. %s"
            .formatted(address(configuration), cause.getMessage()),
        cause);
  }

  /** Errors from the other side of an RPC carry its stack trace in their message. */
  static String firstLine(Exception e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }
}
