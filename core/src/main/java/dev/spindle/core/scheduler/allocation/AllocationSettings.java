package dev.spindle.core.scheduler.allocation;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.time.Duration;

/** Settings of dynamic allocation. */
public final class AllocationSettings {
  public static final Setting<Boolean> ENABLED =
      new Setting<>(
          "spark.dynamicAllocation.enabled",
          SettingType.BOOLEAN,
          "false",
          "Whether the number of executors follows the number of tasks. Needs no shuffle service.");
  public static final Setting<Integer> MIN_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.minExecutors",
          SettingType.atLeast(0),
          "0",
          "The fewest executors that dynamic allocation keeps.");
  public static final Setting<Integer> MAX_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.maxExecutors",
          SettingType.atLeast(1),
          "2147483647",
          "The most executors that dynamic allocation asks for.");
  public static final Setting<Integer> INITIAL_EXECUTORS =
      new Setting<>(
          "spark.dynamicAllocation.initialExecutors",
          SettingType.atLeast(0),
          "0",
          "Executors to start with, unless the minimum or spark.executor.instances is higher.");
  public static final Setting<Double> RATIO =
      new Setting<>(
          "spark.dynamicAllocation.executorAllocationRatio",
          SettingType.FRACTION,
          "1",
          "The share of waiting and running tasks that dynamic allocation wants slots for.");
  public static final Setting<Duration> BACKLOG_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.schedulerBacklogTimeout",
          SettingType.duration("s"),
          "1s",
          "How long tasks wait for a slot before another executor is asked for.");
  public static final Setting<Duration> SUSTAINED_BACKLOG_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.sustainedSchedulerBacklogTimeout",
          SettingType.duration("s"),
          null,
          "The time between further requests, each twice the last. By default, the backlog timeout.");
  public static final Setting<Duration> IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.executorIdleTimeout",
          SettingType.duration("s"),
          "60s",
          "How long an executor may have no task before it is released.");
  public static final Setting<Duration> CACHED_IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.cachedExecutorIdleTimeout",
          SettingType.duration("s"),
          null,
          "The same for an executor that holds cached partitions. By default it is kept.");
  public static final Setting<Duration> SHUFFLE_IDLE_TIMEOUT =
      new Setting<>(
          "spark.dynamicAllocation.shuffleTracking.timeout",
          SettingType.duration("ms"),
          null,
          "The same, between jobs, for the last executor of a node with shuffle files. By default it is kept while a job could use them.");

  private AllocationSettings() {}

  /**
   * How many executors a backend starts with under dynamic allocation. Refuses bounds that
   * contradict each other.
   *
   * @param instances what the user gave as spark.executor.instances, or 0
   */
  public static int initialExecutors(Settings settings, int instances) {
    int least = settings.get(MIN_EXECUTORS);
    int most = settings.get(MAX_EXECUTORS);
    if (least > most) {
      throw new SpindleException(
          "%s is %d; lower it or raise %s (%d)."
              .formatted(MIN_EXECUTORS.key(), least, MAX_EXECUTORS.key(), most));
    }
    return Math.min(most, Math.max(least, Math.max(instances, settings.get(INITIAL_EXECUTORS))));
  }
}
