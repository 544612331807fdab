package dev.spindle.core.event;

import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** Settings of the event log, of listeners and of what the driver prints. */
public final class EventSettings {
  public static final Setting<Boolean> LOG_ENABLED =
      new Setting<>(
          "spark.eventLog.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether to write an event log, for spindle history and spindle report.");

  public static final Setting<String> LOG_DIR =
      new Setting<>(
          "spark.eventLog.dir",
          SettingType.TEXT,
          "/tmp/spark-events",
          "The folder for event logs, which must exist. A path without a scheme is a local one.");

  public static final Setting<List<String>> EXTRA_LISTENERS =
      new Setting<>(
          "spark.extraListeners",
          SettingType.LIST,
          "",
          "SparkListener classes to add as the context starts. Each has a constructor that takes a SparkConf, or nothing.");

  public static final Setting<Boolean> SHOW_PROGRESS =
      new Setting<>(
          "spark.ui.showConsoleProgress",
          SettingType.BOOLEAN,
          "true",
          "Whether the driver shows progress on standard error: a bar on a terminal, and elsewhere a log line now and then.");

  public static final Setting<Duration> PROGRESS_INTERVAL =
      new Setting<>(
          "spindle.progress.interval",
          SettingType.duration("s"),
          "30s",
          "The time between lines of progress, where standard error is not a terminal.");

  public static final Setting<Boolean> JSON_LOGS =
      new Setting<>(
          "spark.log.structuredLogging.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether the driver and executors log one JSON object for each line, with the application, stage and task.");

  public static final Setting<Pattern> REDACTION =
      new Setting<>(
          "spark.redaction.regex",
          new SettingType<>("a regular expression", Pattern::compile),
          Compatibility.SECRET_REGEX,
          "A setting or local property whose key or value has a match is hidden from the UI, listeners and the event log.");

  private EventSettings() {}
}
