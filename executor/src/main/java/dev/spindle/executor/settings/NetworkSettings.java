package dev.spindle.executor.settings;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;

/** Where the driver listens, and how long processes wait for each other. */
public final class NetworkSettings {
  public static final Setting<String> DRIVER_HOST =
      new Setting<>(
          "spark.driver.host",
          SettingType.TEXT,
          null,
          "The name or address at which executors reach the driver. By default, that of its machine.");

  public static final Setting<String> DRIVER_BIND_ADDRESS =
      new Setting<>(
          "spark.driver.bindAddress",
          SettingType.TEXT,
          null,
          "The address on which the driver listens. By default spark.driver.host, and always so if that is a loopback address.");

  public static final Setting<Integer> DRIVER_PORT =
      new Setting<>(
          "spark.driver.port",
          SettingType.atLeast(0),
          "0",
          "The port on which the driver listens; 0 takes any free one.");

  public static final Setting<Duration> HEARTBEAT_INTERVAL =
      new Setting<>(
          "spark.executor.heartbeatInterval",
          SettingType.duration("ms"),
          "10s",
          "How often the driver and each executor tell each other that they are alive.");

  public static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "spark.network.timeout",
          SettingType.duration("s"),
          "120s",
          "How long a process or a transfer may stay silent before it is given up.");

  public static final Setting<Duration> EXIT_REASON_TIMEOUT =
      new Setting<>(
          "spindle.executor.exitReasonTimeout",
          SettingType.duration("s"),
          "30s",
          "How long the driver waits to learn why an executor disconnected before it runs that executor's tasks again.");

  private NetworkSettings() {}
}
