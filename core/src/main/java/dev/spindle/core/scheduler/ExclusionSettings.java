package dev.spindle.core.scheduler;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.time.Duration;

/** Settings that keep tasks away from executors and hosts where tasks fail. */
public final class ExclusionSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.excludeOnFailure.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether executors and hosts where tasks fail are avoided. Not in local mode.");
  public static final Setting<Duration> TIMEOUT =
      new Setting<>(
          "spark.excludeOnFailure.timeout",
          SettingType.duration("ms"),
          "1h",
          "How long an executor or a host is excluded from the whole application.");
  public static final Setting<Integer> TASK_TRIES_PER_EXECUTOR =
      limit(
          "task.maxTaskAttemptsPerExecutor",
          "1",
          "Failures of a task on an executor that exclude it for that task.");
  public static final Setting<Integer> TASK_TRIES_PER_HOST =
      limit(
          "task.maxTaskAttemptsPerNode",
          "2",
          "Failures of a task on a host that exclude it for that task.");
  public static final Setting<Integer> STAGE_TASKS_PER_EXECUTOR =
      limit(
          "stage.maxFailedTasksPerExecutor",
          "2",
          "Different tasks that must fail on an executor to exclude it for their stage.");
  public static final Setting<Integer> STAGE_EXECUTORS_PER_HOST =
      limit(
          "stage.maxFailedExecutorsPerNode",
          "2",
          "Executors excluded for a stage that exclude their host for it.");
  public static final Setting<Integer> APP_TASKS_PER_EXECUTOR =
      limit(
          "application.maxFailedTasksPerExecutor",
          "2",
          "Different tasks, of stages that then succeed, that must fail on an executor to exclude it from the application.");
  public static final Setting<Integer> APP_EXECUTORS_PER_HOST =
      limit(
          "application.maxFailedExecutorsPerNode",
          "2",
          "Executors excluded from the application that exclude their host from it.");
  public static final Setting<Boolean> KILL_EXCLUDED =
      new Setting<>(
          "spark.excludeOnFailure.killExcludedExecutors",
          SettingType.BOOLEAN,
          "false",
          "Whether executors that are excluded from the application are replaced.");
  public static final Setting<Duration> UNSCHEDULABLE_TIMEOUT =
      new Setting<>(
          "spark.scheduler.excludeOnFailure.unschedulableTaskSetTimeout",
          SettingType.duration("s"),
          "120s",
          "How long a task that is excluded from every executor waits for a new one before its job fails.");

  private ExclusionSettings() {}

  private static Setting<Integer> limit(String name, String defaultText, String help) {
    return new Setting<>(
        "spark.excludeOnFailure." + name, SettingType.atLeast(1), defaultText, help);
  }
}
