package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;

/** Settings of running a second copy of a slow task. */
public final class SpeculationSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.speculation",
          SettingType.BOOLEAN,
          "false",
          "Whether a task that is much slower than the rest of its stage is also started on another node.");
  public static final Setting<Duration> INTERVAL =
      new Setting<>(
          "spark.speculation.interval",
          SettingType.duration("ms"),
          "100ms",
          "How often to look for slow tasks.");
  public static final Setting<Double> QUANTILE =
      new Setting<>(
          "spark.speculation.quantile",
          SettingType.FRACTION,
          "0.9",
          "The share of a stage's tasks that must have succeeded before any is copied.");
  public static final Setting<Double> MULTIPLIER =
      new Setting<>(
          "spark.speculation.multiplier",
          new SettingType<>("a number, 0 or more", SpeculationSettings::parseFactor),
          "3",
          "How many times longer than the median a task must run to be copied.");
  public static final Setting<Duration> MIN_RUN_TIME =
      new Setting<>(
          "spark.speculation.minTaskRuntime",
          SettingType.duration("ms"),
          "100ms",
          "No task is copied before it has run this long.");

  private SpeculationSettings() {}

  private static double parseFactor(String text) {
    double factor = Double.parseDouble(text);
    if (Double.isNaN(factor) || factor < 0) {
      throw new IllegalArgumentException(text);
    }
    return factor;
  }
}
