package org.apache.spark;

import dev.spindle.api.context.ActiveContext;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.task.RunningTask;
import org.jspecify.annotations.Nullable;

/** The settings and name of the process that code runs in. */
public class SparkEnv {
  private final Settings settings;
  private final String executorId;

  private SparkEnv(Settings settings, String executorId) {
    this.settings = settings;
    this.executorId = executorId;
  }

  /** Returns null unless this thread runs a task, or a context is open in this JVM. */
  public static @Nullable SparkEnv get() {
    RunningTask task = RunningTask.current();
    if (task == null) {
      return ActiveContext.get().map(SparkContext::env).orElse(null);
    }
    return new SparkEnv(
        task.services().settings(), String.valueOf(task.services().executor().id().number()));
  }

  static SparkEnv ofDriver(Settings settings) {
    return new SparkEnv(settings, "driver");
  }

  /** Returns a copy. */
  public SparkConf conf() {
    SparkConf conf = new SparkConf(false);
    settings.asMap().forEach(conf::set);
    return conf;
  }

  /** The executor's number, or "driver". */
  public String executorId() {
    return executorId;
  }
}
