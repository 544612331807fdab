package dev.spindle.yarn.files;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.SettingType;
import java.util.List;

/** What {@code yarn-submit} gives a program besides its own jar. */
public final class FileSettings {
  public static final Setting<List<String>> ARCHIVES =
      new Setting<>(
          "spark.archives",
          SettingType.LIST,
          "",
          "Archives to unpack for the driver and executors, each as PATH or PATH#FOLDER. Setting it in the program is too late.");

  public static final Setting<List<String>> YARN_ARCHIVES =
      new Setting<>(
          "spark.yarn.dist.archives",
          SettingType.LIST,
          "",
          "More of spark.archives, on YARN only.");

  public static final Setting<List<String>> YARN_FILES =
      new Setting<>(
          "spark.yarn.dist.files", SettingType.LIST, "", "More of spark.files, on YARN only.");

  public static final Setting<List<String>> YARN_JARS =
      new Setting<>(
          "spark.yarn.dist.jars", SettingType.LIST, "", "More of spark.jars, on YARN only.");

  public static final Setting<List<String>> PACKAGES =
      new Setting<>(
          "spark.jars.packages",
          SettingType.LIST,
          "",
          "Maven packages, each GROUP:ARTIFACT:VERSION, whose jars and dependencies join spark.jars. Setting it in the program is too late.");

  public static final Setting<List<String>> EXCLUDED_PACKAGES =
      new Setting<>(
          "spark.jars.excludes",
          SettingType.LIST,
          "",
          "Dependencies of those packages to leave out, each GROUP:ARTIFACT.");

  public static final Setting<List<String>> REPOSITORIES =
      new Setting<>(
          "spark.jars.repositories",
          SettingType.LIST,
          "",
          "URLs of the Maven repositories in which packages are looked for first.");

  public static final Setting<List<String>> DEFAULT_REPOSITORIES =
      new Setting<>(
          "spindle.packages.defaultRepositories",
          SettingType.LIST,
          null,
          "URLs of the repositories that are asked after those. By default ~/.m2/repository and Maven Central; empty for none.");

  public static final Setting<String> PACKAGE_CACHE =
      new Setting<>(
          "spark.jars.ivy",
          SettingType.TEXT,
          null,
          "Downloaded packages are kept in spindle-packages under this folder; by default, under ~/.cache.");

  private FileSettings() {}
}
