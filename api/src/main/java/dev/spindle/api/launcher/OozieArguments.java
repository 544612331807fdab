package dev.spindle.api.launcher;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Undoes what Oozie's spark action does for a driver inside its own JVM.
 *
 * <p>It gives the workflow's jars as plain files and puts the working folder on the class path,
 * where they would displace Spindle's libraries. Here they become {@code --jars}.
 */
final class OozieArguments {
  private static final String WORKING_FOLDER = "$PWD/*";
  private static final String LOGGING_OPTION = "-Dlog4j.configuration=spark-log4j.properties";
  private static final Pattern CLASS_PATH =
      Pattern.compile("spark\\.(driver|executor)\\.extraClassPath=");
  private static final Pattern JAVA_OPTIONS =
      Pattern.compile("spark\\.(driver|executor)\\.extraJavaOptions=");
  private static final Set<String> FLAGS_WITHOUT_VALUE =
      Set.of(
          "--verbose", "-v", "--supervise", "--load-spark-defaults", "--help", "-h", "--version");

  private final List<String> options = new ArrayList<>();
  private final List<String> jars = new ArrayList<>();
  private boolean hasFiles;

  private OozieArguments() {}

  /** Where Oozie lists no files, as for a local master, the program gets {@code workflowJars}. */
  static List<String> translate(List<String> words, List<Path> workflowJars) {
    OozieArguments result = new OozieArguments();
    Deque<String> rest = new ArrayDeque<>(words);
    while (rest.size() > 1 && rest.element().startsWith("-")) {
      String flag = rest.remove();
      int equals = flag.indexOf('=');
      if (FLAGS_WITHOUT_VALUE.contains(flag)) {
        result.options.add(flag);
      } else if (equals > 0) {
        result.take(flag.substring(0, equals), flag.substring(equals + 1));
      } else {
        result.take(flag, rest.remove());
      }
    }
    if (!result.hasFiles && !rest.isEmpty()) {
      String application = nameOf(rest.element());
      workflowJars.stream()
          .map(jar -> jar.toUri().toString())
          .filter(jar -> !nameOf(jar).equals(application))
          .forEach(result.jars::add);
    }
    result.addList("--jars", result.jars);
    result.options.addAll(rest);
    return result.options;
  }

  private void take(String flag, String value) {
    switch (flag) {
      case "--jars" -> Collections.addAll(jars, value.split(",", -1));
      case "--files" -> takeFiles(value);
      case "--conf" -> Collections.addAll(options, flag, withoutAdditions(value));
      default -> Collections.addAll(options, flag, value);
    }
  }

  private void takeFiles(String list) {
    hasFiles = true;
    List<String> files = new ArrayList<>();
    for (String file : list.split(",", -1)) {
      String name = nameOf(file);
      if (!OozieLauncher.OWN_FILE.matcher(name).matches()) {
        (name.endsWith(".jar") ? jars : files).add(file);
      }
    }
    addList("--files", files);
  }

  private void addList(String flag, List<String> items) {
    if (!items.isEmpty()) {
      Collections.addAll(options, flag, String.join(",", items));
    }
  }

  /** Oozie's Log4j 1 file would send Spindle's logs, and all of Hadoop's, to standard output. */
  private static String withoutAdditions(String setting) {
    if (CLASS_PATH.matcher(setting).lookingAt()) {
      return setting.replaceFirst(":?" + Pattern.quote(WORKING_FOLDER) + "$", "");
    }
    return JAVA_OPTIONS.matcher(setting).lookingAt()
        ? setting.replace(LOGGING_OPTION, "").strip()
        : setting;
  }

  /** The name in a container: the alias, or else the file's own. */
  private static String nameOf(String file) {
    return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('#')) + 1);
  }
}
