package dev.spindle.executor.settings;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;
import java.util.List;

/** Settings of executor processes, whoever starts them. */
public final class ExecutorSettings {
  /** A setting {@code spark.executorEnv.NAME} gives executors the environment variable NAME. */
  public static final String ENVIRONMENT_PREFIX = "spark.executorEnv.";

  public static final Setting<Long> MEMORY =
      new Setting<>(
          "spark.executor.memory", SettingType.bytes("m"), "1g", "The heap of each executor.");

  public static final Setting<Integer> CORES =
      new Setting<>(
          "spark.executor.cores",
          SettingType.atLeast(1),
          "1",
          "How many tasks each executor runs at a time.");

  public static final Setting<String> EXTRA_JAVA_OPTIONS =
      new Setting<>(
          "spark.executor.extraJavaOptions",
          SettingType.TEXT,
          "",
          "More JVM options for executors, quoted as in a shell. They win over Spindle's own, but may not hold -Xmx.");

  public static final Setting<String> DEFAULT_JAVA_OPTIONS =
      new Setting<>(
          "spark.executor.defaultJavaOptions",
          SettingType.TEXT,
          "",
          "A site's JVM options for executors, which come before spark.executor.extraJavaOptions.");

  public static final Setting<String> CLASS_PATH =
      new Setting<>(
          "spark.executor.extraClassPath",
          SettingType.TEXT,
          "",
          "Jars and folders on the nodes, for the executors' class path. They come before the program's jars.");

  public static final Setting<List<String>> JARS =
      new Setting<>(
          "spark.jars",
          SettingType.LIST,
          "",
          "Jars for the class path of the driver and the executors.");

  public static final Setting<Integer> MAX_FAILURES =
      new Setting<>(
          "spark.executor.maxNumFailures",
          SettingType.atLeast(1),
          null,
          "How many executors may fail before the application does. By default twice the number of executors, and at least 3.");

  private ExecutorSettings() {}

  public static String javaOptions(Settings settings) {
    return settings.get(DEFAULT_JAVA_OPTIONS) + " " + settings.get(EXTRA_JAVA_OPTIONS);
  }

  public static int maxFailures(Settings settings, int executors) {
    return settings.find(MAX_FAILURES).orElse(Math.max(3, 2 * executors));
  }
}
