package dev.spindle.yarn.container;

import dev.spindle.core.settings.Settings;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The Hadoop configuration with which Spindle itself talks to YARN and to its staging folder. */
public final class YarnConfigurations {
  private YarnConfigurations() {}

  public static Configuration create(Settings settings) {
    Configuration configuration = new YarnConfiguration();
    settings.under("spark.hadoop.").forEach(configuration::set);
    // Nothing is published there, and its client's libraries are not shipped.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    // The staging folder is removed during shutdown, after Hadoop would have closed its file
    // system.
    configuration.setBoolean("fs.automatic.close", false);
    // Closing a file often has to ask twice, and the first pause is 400 ms by default.
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    configuration.setInt(
        YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 20);
    return configuration;
  }
}
