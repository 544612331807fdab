package dev.spindle.yarn.container;

import dev.spindle.core.common.SpindleException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The variables that a NodeManager sets. */
public final class ContainerEnvironment {
  /** Set by Spindle, so that the node's shell expands the variables in it. */
  static final String CLASS_PATH = "SPINDLE_CLASS_PATH";

  private ContainerEnvironment() {}

  /** Returns the user's extra class path, and then the working folder. */
  public static String classPath() {
    return get(CLASS_PATH);
  }

  /** Returns a folder of this name on each of the node's disks, for the whole application. */
  public static List<Path> localFolders(String name) {
    return Arrays.stream(get("LOCAL_DIRS").split(",")).map(disk -> Path.of(disk, name)).toList();
  }

  public static String get(String name) {
    String value = System.getenv(name);
    if (value == null) {
      throw new SpindleException(name + " is not set. Only YARN can start this process.");
    }
    return value;
  }
}
