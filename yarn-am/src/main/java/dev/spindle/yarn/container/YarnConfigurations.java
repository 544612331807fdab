package dev.spindle.yarn.container;

import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The Hadoop configuration with which Spindle itself talks to YARN and to its staging folder. */
public final class YarnConfigurations {
  private YarnConfigurations() {}

  public static Configuration create(Settings settings) {
    Configuration configuration = new YarnConfiguration(HadoopConfigurations.create(settings));
    // Nothing is published there, and its client's libraries are not shipped.
    configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    // Closing a file often has to ask twice, and the first pause is 400 ms by default.
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 5);
    configuration.setInt("dfs.client.block.write.locateFollowingBlock.retries", 12);
    configuration.setInt(
        YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 20);
    return configuration;
  }
}
