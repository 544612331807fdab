package dev.spindle.executor.local;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.storage.StorageSettings;
import dev.spindle.executor.launch.ClassPaths;
import dev.spindle.executor.launch.JvmOptions;
import dev.spindle.executor.settings.ExecutorSettings;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the settings ask of a local cluster, checked before any process starts. */
record ClusterPlan(
    int executors,
    int cores,
    int maxFailures,
    List<String> command,
    Map<String, String> environment,
    List<Path> localRoots,
    List<Path> userJars) {
  private static final String COUNT = "\\s*([1-9][0-9]{0,8})\\s*";
  private static final Pattern MASTER =
      Pattern.compile("local-cluster\\[" + COUNT + "," + COUNT + "," + COUNT + "]");
  private static final Pattern LOCAL_SCHEME = Pattern.compile("(?:file|local):(?://(?=/))?(.*)");
  private static final List<String> INHERITED_PROPERTIES =
      List.of("log4j2.configurationFile", "log4j.configurationFile", "java.io.tmpdir");

  static ClusterPlan of(Settings settings) {
    String master = settings.get(CoreSettings.MASTER);
    Matcher shape = MASTER.matcher(master);
    if (!shape.matches()) {
      throw new SpindleException(
          "The master is '%s'; expected local-cluster[executors,cores,MB] with three numbers above zero, such as local-cluster[2,1,1024]."
              .formatted(master));
    }
    int executors = Integer.parseInt(shape.group(1));
    long heapBytes = Long.parseLong(shape.group(3)) << 20;
    if (settings.asMap().containsKey(ExecutorSettings.MEMORY.key())) {
      heapBytes = Math.min(heapBytes, settings.get(ExecutorSettings.MEMORY));
    }
    List<String> roots =
        settings
            .find(CoreSettings.LOCAL_DIRS)
            .filter(given -> !given.isEmpty())
            .orElse(List.of(System.getProperty("java.io.tmpdir")));
    return new ClusterPlan(
        executors,
        Integer.parseInt(shape.group(2)),
        ExecutorSettings.maxFailures(settings, executors),
        command(
            JvmOptions.of(
                heapBytes,
                StorageSettings.offHeapBytes(settings),
                ExecutorSettings.javaOptions(settings))),
        settings.under(ExecutorSettings.ENVIRONMENT_PREFIX),
        roots.stream().map(Path::of).toList(),
        Stream.concat(
                ClassPaths.expand(settings.get(ExecutorSettings.CLASS_PATH)).stream(),
                settings.get(ExecutorSettings.JARS).stream().map(ClusterPlan::localJar))
            .toList());
  }

  private static List<String> command(List<String> jvmOptions) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String name : INHERITED_PROPERTIES) {
      String value = System.getProperty(name);
      if (value != null) {
        command.add("-D" + name + "=" + value);
      }
    }
    command.addAll(jvmOptions);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), LocalExecutorMain.class.getName()));
    return command;
  }

  private static Path localJar(String location) {
    Matcher withScheme = LOCAL_SCHEME.matcher(location);
    Path jar = Path.of(withScheme.matches() ? decode(withScheme.group(1)) : location);
    if (!Files.exists(jar)) {
      throw new SpindleException(
          "spark.jars names %s, but local-cluster needs jars that are files on this machine."
              .formatted(location));
    }
    return jar;
  }

  private static String decode(String uriPath) {
    return URI.create(uriPath.replace(" ", "%20")).getPath();
  }
}
