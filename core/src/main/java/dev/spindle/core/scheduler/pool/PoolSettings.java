package dev.spindle.core.scheduler.pool;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;

/** Settings of how jobs share task slots. */
public final class PoolSettings {
  public static final Setting<String> MODE =
      new Setting<>(
          "spark.scheduler.mode",
          SettingType.oneOf("fifo", "fair"),
          "FIFO",
          "FIFO gives free slots to the earliest job. FAIR shares them between pools, which jobs choose with the local property spark.scheduler.pool.");
  public static final Setting<String> ALLOCATION_FILE =
      new Setting<>(
          "spark.scheduler.allocation.file",
          SettingType.TEXT,
          null,
          "An XML file on the driver's machine that declares the pools of FAIR mode. By default, fairscheduler.xml on the class path, if there is one.");

  private PoolSettings() {}
}
