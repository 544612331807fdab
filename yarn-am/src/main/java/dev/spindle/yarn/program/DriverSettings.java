package dev.spindle.yarn.program;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import dev.spindle.core.settings.Settings;

/** Settings that {@code yarn-submit} needs before the program starts. */
public final class DriverSettings {
  public static final Setting<String> DEPLOY_MODE =
      new Setting<>(
          "spark.submit.deployMode",
          SettingType.oneOf("client", "cluster"),
          "client",
          "Where the driver runs: in yarn-submit's process (client) or in the ApplicationMaster (cluster).");

  public static final Setting<Long> MEMORY =
      new Setting<>(
          "spark.driver.memory",
          SettingType.bytes("m"),
          "1g",
          "The driver's heap. With a local master it is the tasks' heap too. Setting it in the program is too late.");

  public static final Setting<String> JAVA_OPTIONS =
      new Setting<>(
          "spark.driver.extraJavaOptions",
          SettingType.TEXT,
          "",
          "More options for the driver's JVM, split as a shell would. Setting it in the program is too late.");

  public static final Setting<String> DEFAULT_JAVA_OPTIONS =
      new Setting<>(
          "spark.driver.defaultJavaOptions",
          SettingType.TEXT,
          "",
          "A site's options for the driver's JVM, which come before spark.driver.extraJavaOptions.");

  public static final Setting<String> CLASS_PATH =
      new Setting<>(
          "spark.driver.extraClassPath",
          SettingType.TEXT,
          "",
          "Jars and folders on the driver's machine, for its class path. They come before the program's jars.");

  public static final Setting<String> LIBRARY_PATH =
      new Setting<>(
          "spark.driver.extraLibraryPath",
          SettingType.TEXT,
          "",
          "Folders on the driver's machine in which it looks for native libraries first.");

  public static final Setting<Boolean> VERBOSE =
      new Setting<>(
          "spindle.submit.verbose",
          SettingType.BOOLEAN,
          "false",
          "Whether yarn-submit prints what it runs, and the stack trace of every failure.");

  private DriverSettings() {}

  public static String javaOptions(Settings settings) {
    return settings.get(DEFAULT_JAVA_OPTIONS) + " " + settings.get(JAVA_OPTIONS);
  }
}
