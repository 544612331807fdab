package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folders of Hadoop's client configuration. */
public final class HadoopFolders {
  private static final List<String> VARIABLES = List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR");
  private static final String ADVICE =
      "Set HADOOP_CONF_DIR to the folder with the cluster's core-site.xml and yarn-site.xml, or run"
          + " without YARN: --master 'local[*]'. `spindle sandbox` starts a cluster to try.";

  private HadoopFolders() {}

  /** Returns those that the environment names. A file in an earlier one hides one in a later. */
  public static List<Path> named() {
    return VARIABLES.stream()
        .map(variable -> System.getenv().getOrDefault(variable, ""))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder).toAbsolutePath())
        .distinct()
        .toList();
  }

  /** Without this, Hadoop would try a ResourceManager on this machine for many minutes. */
  public static void requireCluster() {
    List<Path> folders = named();
    if (folders.isEmpty()) {
      throw new SpindleException("The master is yarn, but no cluster is named. " + ADVICE);
    }
    if (folders.stream().noneMatch(folder -> Files.isReadable(folder.resolve("yarn-site.xml")))) {
      throw new SpindleException(
          "There is no readable yarn-site.xml in %s. %s".formatted(folders.get(0), ADVICE));
    }
  }
}
