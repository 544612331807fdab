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

  public static final Setting<Duration> PROCESS_WAIT =
      new Setting<>(
          "spark.locality.wait.process",
          SettingType.duration("ms"),
          "0",
          "The wait for the executor that has a task's input cached, before another on its host will do.");
  public static final Setting<Duration> NODE_WAIT =
      new Setting<>(
          "spark.locality.wait.node",
          SettingType.duration("ms"),
          null,
          "The wait for a host that has a task's input. By default, spark.locality.wait.");
  public static final Setting<Duration> RACK_WAIT =
      new Setting<>(
          "spark.locality.wait.rack",
          SettingType.duration("ms"),
          null,
          "The further wait for the rack of such a host. By default, spark.locality.wait.");
  public static final Setting<Boolean> REAPER_ENABLED =
      new Setting<>(
          "spark.task.reaper.enabled",
          SettingType.BOOLEAN,
          "true",
          "Whether a task that runs on after it was killed is interrupted, and then costs its executor's life.");
  public static final Setting<Duration> KILL_TIMEOUT =
      new Setting<>(
          "spark.task.reaper.killTimeout",
          orNever(SettingType.duration("ms")),
          "60s",
          "How long a killed task may run on before its executor is replaced, or -1 for no limit.");
  public static final Setting<Duration> REPLACEMENT_WAIT =
      new Setting<>(
          "spindle.shuffle.replacementWait",
          SettingType.duration("s"),
          "30s",
          "How long the shuffle files of a live node that lost its last executor wait for another, before their maps run again.");

  private SchedulerSettings() {}

  private static SettingType<Duration> orNever(SettingType<Duration> time) {
    return new SettingType<>(
        time.description() + ", or -1",
        text -> text.strip().equals("-1") ? Duration.ZERO : time.parser().apply(text));
  }
}
