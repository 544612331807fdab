package dev.spindle.bench.runner;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Runs other programs. */
final class Commands {
  private Commands() {}

  /** Returns the standard output. Standard error goes to the log. */
  static String run(List<String> command, Map<String, String> environment, Path log)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      Path kept =
          Files.copy(log, log.resolveSibling("failed.log"), StandardCopyOption.REPLACE_EXISTING);
      throw new SpindleException(
          command.get(0) + " exited with " + process.exitValue() + "; see " + kept + ". " + output);
    }
    return output;
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }
}
