package dev.spindle.core.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a program printed in a JVM of its own, with a heap of 96 MiB. */
record SmallJvm(List<String> output, String log) {
  /** The program's arguments are a folder for its files and {@code argument}. */
  static SmallJvm run(Class<?> program, Path folder, String argument, String... options)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-Xms96m",
                "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            program.getName(),
            folder.resolve("local").toString(),
            argument));
    Path output = folder.resolve("output");
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(log.toFile())
            .start();
    try {
      process.waitFor();
      return new SmallJvm(Files.readAllLines(output), Files.readString(log));
    } finally {
      process.destroyForcibly();
    }
  }
}
