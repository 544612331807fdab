package dev.spindle.api.launcher;

import dev.spindle.core.launcher.LauncherLink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running {@code yarn-submit}, and the launcher's end of its {@link LauncherLink}. */
record ChildProcess(Process process, Path folder) {
  /** One change. The id is empty until there is one. */
  record Report(String state, String applicationId) {}

  static ChildProcess start(ProcessBuilder builder, List<String> words) throws IOException {
    Path folder = Files.createTempDirectory("spindle-launcher-").toAbsolutePath(); // Owner only.
    try {
      Files.writeString(
          folder.resolve(LauncherLink.ARGUMENTS_FILE),
          words.stream().map(word -> word + "\0").collect(Collectors.joining()));
      builder.environment().put(LauncherLink.FOLDER_VARIABLE, folder.toString());
      return new ChildProcess(builder.start(), folder);
    } catch (IOException | RuntimeException e) {
      remove(folder);
      throw e;
    }
  }

  /** Returns all that it has reported so far. */
  List<Report> reports() throws IOException {
    Path file = folder.resolve(Long.toString(process.pid()));
    String text = Files.exists(file) ? Files.readString(file) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1)
        .lines()
        .map(line -> line.split(" ", 2))
        .map(words -> new Report(words[0], words[1]))
        .toList();
  }

  void stop() throws IOException {
    Files.writeString(folder.resolve(LauncherLink.STOP_FILE), "");
    process.toHandle().destroy(); // Unlike the process's own method, this leaves its output open.
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The clean-up logs its own failure.
  void cleanUpOnExit() {
    process.onExit().thenRun(this::cleanUp);
  }

  void cleanUp() {
    remove(folder);
  }

  private static void remove(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
      Files.delete(folder);
    } catch (IOException e) {
      Logger.getLogger(ChildProcess.class.getName())
          .warning("Could not remove " + folder + ": " + e);
    }
  }
}
