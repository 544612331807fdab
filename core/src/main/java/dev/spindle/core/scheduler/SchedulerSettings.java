package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;

/** Settings of retries, results and task placement. */
public final class SchedulerSettings {
  public static final Setting<Integer> TASK_MAX_FAILURES =
      new Setting<>(
          "spark.task.maxFailures",
          SettingType.atLeast(1),
          "4",
          "How often one task may fail before its job does. In local mode the master sets this instead.");

  public static final Setting<Integer> STAGE_MAX_ATTEMPTS =
      new Setting<>(
          "spark.stage.maxConsecutiveAttempts",
          SettingType.atLeast(1),
          "4",
          "How often in a row a stage may fail to read shuffle data before its jobs fail.");

  public static final Setting<Long> MAX_RESULT_SIZE =
      new Setting<>(
          "spark.driver.maxResultSize",
          SettingType.bytes("b"),
          "1g",
          "The most that the serialized results of one job may add up to, or 0 for no limit.");

  public static final Setting<Duration> LOCALITY_WAIT =
      new Setting<>(
          "spark.locality.wait",
          SettingType.duration("ms"),
          "500ms",
          "The longest that a stage leaves cores idle so that its last tasks can run on the hosts of their data.");

  private SchedulerSettings() {}
}
