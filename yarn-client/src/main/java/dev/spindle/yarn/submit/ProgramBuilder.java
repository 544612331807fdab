package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.executor.settings.NetworkSettings;
import dev.spindle.yarn.client.LocalJars;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Combines the command line with the default settings, and refuses what could not run. */
final class ProgramBuilder {
  /** A later file wins. */
  private static final List<String> DEFAULTS_FILES =
      List.of("spark-defaults.conf", "spindle-defaults.conf");

  /** Ignoring one of these would run the program without something that it needs. */
  private static final List<String> UNSUPPORTED =
      List.of(
          "spark.archives",
          "spark.driver.extraClassPath",
          "spark.driver.extraLibraryPath",
          "spark.executor.extraClassPath",
          "spark.executor.extraLibraryPath",
          "spark.jars.packages",
          "spark.yarn.dist.archives",
          "spark.yarn.dist.files",
          "spark.yarn.dist.jars");

  private static final Map<String, String> OLD_NAMES =
      Map.of(
          "spark.yarn.keytab", "spark.kerberos.keytab",
          "spark.yarn.principal", "spark.kerberos.principal",
          "spark.yarn.access.hadoopFileSystems", "spark.kerberos.access.hadoopFileSystems",
          "spark.yarn.access.namenodes", "spark.kerberos.access.hadoopFileSystems");

  private static final List<Class<?>> CHECKED_EARLY =
      List.of(
          CoreSettings.class,
          DriverSettings.class,
          ExecutorSettings.class,
          NetworkSettings.class,
          YarnSettings.class);

  private final Path settingsFolder;
  private final Consumer<String> warnings;

  ProgramBuilder(Path settingsFolder, Consumer<String> warnings) {
    this.settingsFolder = settingsFolder;
    this.warnings = warnings;
  }

  Program build(SubmitOptions options) {
    Settings given = settings(options);
    List<Path> jars =
        Stream.concat(
                Stream.of(options.applicationJar()), given.get(ExecutorSettings.JARS).stream())
            .map(LocalJars::resolve)
            .distinct()
            .toList();
    Optional<String> manifestClass = LocalJars.mainClass(jars.get(0));
    String mainClass =
        options
            .value("--class")
            .or(() -> manifestClass)
            .orElseThrow(
                () ->
                    new SpindleException(
                        "The manifest of "
                            + jars.get(0).getFileName()
                            + " names no main class. Give one with --class."));
    Settings settings =
        given.with(
            CoreSettings.APP_NAME.key(), given.find(CoreSettings.APP_NAME).orElse(mainClass));
    return new Program(mainClass, jars, options.arguments(), settings);
  }

  private Settings settings(SubmitOptions options) {
    Map<String, String> values = new TreeMap<>();
    values.put(CoreSettings.MASTER.key(), "yarn");
    settingsFiles(options).forEach(file -> values.putAll(read(file)));
    values.putAll(options.settings());
    for (String key : List.copyOf(values.keySet())) {
      if (!key.startsWith("spark.") && !key.startsWith("spindle.")) {
        warnings.accept(
            "Ignoring %s, because settings start with spark. or spindle. (Hadoop's with spark.hadoop.)."
                .formatted(key));
        values.remove(key);
      }
    }
    OLD_NAMES.forEach(
        (old, current) -> {
          if (values.containsKey(old)) {
            values.putIfAbsent(current, values.get(old));
          }
        });
    for (String key : UNSUPPORTED) {
      if (!values.getOrDefault(key, "").isBlank()) {
        throw new SpindleException(
            "Spindle does not support the setting "
                + key
                + ". Remove it; jars can be given with --jars.");
      }
    }
    Settings settings = withDeployMode(new Settings(values));
    if (settings.get(DriverSettings.DEPLOY_MODE).equals("cluster")
        && !values.getOrDefault("spark.files", "").isBlank()) {
      throw new SpindleException(
          "Spindle does not support spark.files in cluster mode. Put the files on HDFS, and call addFile.");
    }
    CHECKED_EARLY.forEach(owner -> SettingDeclarations.in(owner).forEach(settings::find));
    YarnSettings.initialExecutors(settings); // Refuses numbers that contradict each other.
    return settings;
  }

  private static Settings withDeployMode(Settings settings) {
    String master = settings.get(CoreSettings.MASTER);
    String modeKey = DriverSettings.DEPLOY_MODE.key();
    String mode = settings.get(DriverSettings.DEPLOY_MODE);
    boolean namesMode = master.equals("yarn-client") || master.equals("yarn-cluster");
    if (namesMode && (!settings.asMap().containsKey(modeKey) || master.endsWith(mode))) {
      return settings
          .with(CoreSettings.MASTER.key(), "yarn")
          .with(modeKey, master.substring("yarn-".length()));
    }
    if (namesMode || (mode.equals("cluster") && !master.equals("yarn"))) {
      throw new SpindleException(
          "--deploy-mode %s does not go with --master %s. Use --master yarn."
              .formatted(mode, master));
    }
    return settings.with(modeKey, mode);
  }

  private List<Path> settingsFiles(SubmitOptions options) {
    return options
        .value("--properties-file")
        .map(file -> List.of(Path.of(file)))
        .orElseGet(
            () ->
                DEFAULTS_FILES.stream()
                    .map(settingsFolder::resolve)
                    .filter(Files::exists)
                    .toList());
  }

  private static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\\uFEFF", "")));
    } catch (NoSuchFileException e) {
      throw new SpindleException("The properties file " + file + " does not exist.");
    } catch (IOException | IllegalArgumentException e) {
      throw new SpindleException("Cannot read %s as properties in UTF-8: %s".formatted(file, e));
    }
    Map<String, String> values = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(key -> values.put(key, properties.getProperty(key).strip()));
    return values;
  }
}
