package dev.spindle.executor.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads class paths as users write them. */
public final class ClassPaths {
  private ClassPaths() {}

  /** Returns the entries. Livy parts them with commas, where Java has colons. */
  public static List<String> split(String classPath) {
    return Arrays.stream(classPath.split("[:,]")).filter(entry -> !entry.isBlank()).toList();
  }

  /** Returns absolute entries, with each {@code folder/*} replaced by the jars in it. */
  public static List<Path> expand(String classPath) {
    List<Path> entries = new ArrayList<>();
    for (String text : split(classPath)) {
      Path entry = Path.of(text).toAbsolutePath();
      entries.addAll(entry.endsWith("*") ? jarsIn(entry.resolveSibling("")) : List.of(entry));
    }
    return entries;
  }

  /** As with the java command, a folder that cannot be listed has none. */
  public static List<Path> jarsIn(Path folder) {
    return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> name.endsWith(".jar") || name.endsWith(".JAR"))
        .sorted()
        .map(folder::resolve)
        .toList();
  }
}
