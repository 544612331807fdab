package dev.spindle.yarn.container;

import java.net.URI;
import java.util.regex.Pattern;

/** The names of the files in a container's working folder. */
public final class ContainerLayout {
  /** A folder of the distribution's jars. */
  public static final String RUNTIME = "__spindle__";

  /** The jar whose manifest lists all the others. */
  public static final String MAIN_JAR = "spindle.jar";

  /** Classes of {@link #RUNTIME_CLASS_PATH}, ready to map. It is in the runtime if there is one. */
  public static final String CLASS_ARCHIVE = "containers.jsa";

  /** Relative, so that one class archive fits every container. */
  public static final String RUNTIME_CLASS_PATH = RUNTIME + "/" + MAIN_JAR;

  /** A folder of the submitter's Hadoop and logging configuration. */
  public static final String CONFIGURATION = "__spindle_conf__";

  /** The ApplicationMaster's instructions, with the program's arguments. */
  public static final String SPEC = "__spindle_spec__";

  /** Spindle's own, and those that a NodeManager makes. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "__spindle.*|tmp|container_tokens|launch_container\\.sh|default_container_executor.*");

  private ContainerLayout() {}

  /** Whether none of the user's files can have this name. */
  public static boolean isReserved(String name) {
    return RESERVED.matcher(name).matches();
  }

  /** Where a driver in cluster mode notes its output folders for its next attempt. */
  public static URI outputJournal(String stagingFolder) {
    return URI.create(stagingFolder + "/outputs");
  }
}
