package dev.spindle.yarn.submit;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.RemovedOptions;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.files.FileSettings;
import dev.spindle.yarn.files.Location;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Combines the command line with the default settings, and refuses what could not run. */
final class ProgramBuilder {
  /** In place of the application's jar, when its classes come from the other jars. */
  private static final String NO_JAR = "spark-internal";

  private static final Pattern OTHER_LANGUAGE =
      Pattern.compile("(?i).*\\.(py|pyc|ipynb|r|scala|sc)|(pyspark|sparkr|spark)-shell");

  private static final Map<String, String> OLD_NAMES =
      Map.of(
          "spark.blacklist.enabled", "spark.excludeOnFailure.enabled",
          "spark.yarn.executor.failuresValidityInterval", "spark.executor.failuresValidityInterval",
          "spark.yarn.max.executor.failures", "spark.executor.maxNumFailures",
          "spark.yarn.keytab", "spark.kerberos.keytab",
          "spark.yarn.principal", "spark.kerberos.principal",
          "spark.yarn.access.hadoopFileSystems", "spark.kerberos.access.hadoopFileSystems",
          "spark.yarn.access.namenodes", "spark.kerberos.access.hadoopFileSystems");

  private final Path settingsFolder;
  private final SettingsCheck check;
  private final Consumer<String> warnings;

  ProgramBuilder(Path settingsFolder, SettingsCheck check, Consumer<String> warnings) {
    this.settingsFolder = settingsFolder;
    this.check = check;
    this.warnings = warnings;
  }

  /** Returns a program whose files, and perhaps main class, are still to be found. */
  Program build(SubmitOptions options) {
    String jar = options.applicationJar();
    if (OTHER_LANGUAGE.matcher(jar).matches() || options.has("--py-files")) {
      throw new SpindleException(
          "Spindle runs Java programs only, from a jar, so it cannot take %s. Run Python, R and Scala programs on Spark."
              .formatted(options.has("--py-files") ? "--py-files" : jar));
    }
    Optional<String> mainClass = options.value("--class");
    if (jar.equals(NO_JAR) && mainClass.isEmpty()) {
      throw new SpindleException("Without an application jar, give the main class with --class.");
    }
    Settings settings = withDeployMode(settings(options));
    check.check(settings).ifPresent(warnings);
    warnOfRemovedOptions(settings);
    YarnSettings.initialExecutors(settings); // Refuses numbers that contradict each other.

    Map<String, String> values = new HashMap<>(settings.asMap());
    values.keySet().removeIf(key -> !SettingsCheck.reachesPrograms(key));
    gatherFiles(values, jar.equals(NO_JAR) ? "" : Location.parse(jar).toString());
    return new Program(mainClass.orElse(""), List.of(), options.arguments(), new Settings(values));
  }

  /** Returns the settings of the files and the command line, unchecked. */
  Settings settings(SubmitOptions options) {
    Map<String, String> values = new HashMap<>();
    values.put(CoreSettings.MASTER.key(), "yarn");
    Optional<String> file = options.value("--properties-file");
    if (file.isEmpty() || options.has("--load-spark-defaults")) {
      values.putAll(renamed(DefaultSettings.in(settingsFolder)));
    }
    Stream.concat(file.stream(), options.values("--extra-properties-file").stream())
        .forEach(name -> values.putAll(renamed(DefaultSettings.read(Path.of(name)))));
    values.putAll(renamed(options.settings()));
    return new Settings(values);
  }

  private void warnOfRemovedOptions(Settings settings) {
    List<String> removed =
        Stream.of(DriverSettings.javaOptions(settings), ExecutorSettings.javaOptions(settings))
            .flatMap(options -> RemovedOptions.in(options).stream())
            .distinct()
            .toList();
    if (!removed.isEmpty()) {
      warnings.accept(
          "Java no longer has these options, so they are left out: " + String.join(" ", removed));
    }
  }

  private static Map<String, String> renamed(Map<String, String> given) {
    Map<String, String> values = new HashMap<>(given);
    OLD_NAMES.forEach(
        (old, current) -> {
          if (values.containsKey(old)) {
            values.putIfAbsent(current, values.remove(old));
          }
        });
    splitOldMaster(values);
    return values;
  }

  /** Within one source of settings, so that a later source can override either half. */
  private static void splitOldMaster(Map<String, String> values) {
    String master = values.getOrDefault(CoreSettings.MASTER.key(), "");
    if (master.equals("yarn-client") || master.equals("yarn-cluster")) {
      String mode = master.substring("yarn-".length());
      String given = values.put(DriverSettings.DEPLOY_MODE.key(), mode);
      if (given != null && !given.equalsIgnoreCase(mode)) {
        throw mismatch(given, master);
      }
      values.put(CoreSettings.MASTER.key(), "yarn");
    }
  }

  /** Leaves one list of each kind, whatever the master. */
  private static void gatherFiles(Map<String, String> values, String applicationJar) {
    gather(values, applicationJar, ExecutorSettings.JARS.key(), FileSettings.YARN_JARS);
    gather(values, "", SubmitOptions.FILES_KEY, FileSettings.YARN_FILES);
    gather(values, "", FileSettings.ARCHIVES.key(), FileSettings.YARN_ARCHIVES);
  }

  private static void gather(
      Map<String, String> values, String first, String generalKey, Setting<List<String>> onYarn) {
    boolean isYarn = "yarn".equals(values.get(CoreSettings.MASTER.key()));
    String all =
        Stream.of(
                first,
                values.getOrDefault(generalKey, ""),
                isYarn ? values.getOrDefault(onYarn.key(), "") : "")
            .filter(list -> !list.isEmpty())
            .collect(Collectors.joining(","));
    values.remove(generalKey);
    values.put(onYarn.key(), all);
  }

  private static Settings withDeployMode(Settings settings) {
    String master = settings.get(CoreSettings.MASTER);
    String mode = settings.get(DriverSettings.DEPLOY_MODE);
    if (!master.equals("yarn") && !master.startsWith("local")) {
      throw new SpindleException(
          "Spindle cannot use the master %s. Use --master yarn, whose cluster HADOOP_CONF_DIR names, or --master 'local[*]'."
              .formatted(master));
    }
    if (mode.equals("cluster") && !master.equals("yarn")) {
      throw mismatch(mode, master);
    }
    return settings.with(DriverSettings.DEPLOY_MODE.key(), mode);
  }

  private static SpindleException mismatch(String mode, String master) {
    return new SpindleException(
        "--deploy-mode %s does not go with --master %s. Use --master yarn."
            .formatted(mode, master));
  }
}
