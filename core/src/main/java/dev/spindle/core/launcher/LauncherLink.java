package dev.spindle.core.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.logging.log4j.LogManager;
import org.jspecify.annotations.Nullable;

/**
 * The child's end of a folder that only the user can open, and that the launcher has made.
 *
 * <pre>
 * arguments   from the launcher: each word in UTF-8 and a NUL. They may hold secrets.
 * stop        made by the launcher before it sends SIGTERM
 * PID         from the child: a line for each change, with the state and the application's id
 * </pre>
 *
 * <p>Reports go by process id because the child's own children inherit the variable. The launcher
 * uses only the constants here, and so runs without this jar.
 */
public final class LauncherLink {
  public static final String FOLDER_VARIABLE = "SPINDLE_LAUNCHER_FOLDER";
  public static final String ARGUMENTS_FILE = "arguments";
  public static final String STOP_FILE = "stop";

  private static final @Nullable String FOLDER = System.getenv(FOLDER_VARIABLE);

  private LauncherLink() {}

  /** Returns the launcher's arguments if there is one, and none are on the command line. */
  public static String[] arguments(String[] commandLine) throws IOException {
    if (FOLDER == null || commandLine.length > 0) {
      return commandLine;
    }
    Path file = Path.of(FOLDER, ARGUMENTS_FILE);
    String[] terminated = Files.readString(file).split("\0", -1);
    Files.delete(file);
    return Arrays.copyOf(terminated, terminated.length - 1);
  }

  /**
   * Tells the launcher, if there is one.
   *
   * @param state {@code CONNECTED}, {@code SUBMITTED}, {@code RUNNING}, {@code SUCCEEDED}, {@code
   *     FAILED} or {@code KILLED}
   * @param applicationId empty until there is one
   */
  public static void report(String state, String applicationId) {
    if (FOLDER == null) {
      return;
    }
    Path file = Path.of(FOLDER, Long.toString(ProcessHandle.current().pid()));
    try {
      Files.writeString(
          file,
          state + " " + applicationId + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) { // An application outlives its launcher.
      LogManager.getLogger(LauncherLink.class)
          .debug("Cannot report to the launcher: {}", e.toString());
    }
  }

  /** Whether the signal that ends this JVM is meant for the whole application. */
  public static boolean wantsStop() {
    return FOLDER != null && Files.exists(Path.of(FOLDER, STOP_FILE));
  }
}
