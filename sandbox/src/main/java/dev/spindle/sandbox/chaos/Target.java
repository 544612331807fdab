package dev.spindle.sandbox.chaos;

import dev.spindle.sandbox.MiniCluster;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One application's processes and files in the sandbox. */
record Target(MiniCluster cluster, String applicationId) {
  static final String EXECUTOR = "dev.spindle.yarn.container.YarnExecutor";
  static final String MASTER = "dev.spindle.yarn.am.ApplicationMaster";

  /** The JVMs in its containers whose command line holds this text. */
  List<ProcessHandle> containers(String text) {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> isItsJvm(process) && commandOf(process).contains(text))
        .sorted()
        .toList();
  }

  /** Also finds a JVM that has outlived its parent. */
  boolean hasProcess() {
    return ProcessHandle.allProcesses().anyMatch(this::isItsJvm);
  }

  /** A container's command line names its log folder. */
  private boolean isItsJvm(ProcessHandle process) {
    ProcessHandle.Info info = process.info();
    String command = info.commandLine().orElse("");
    return info.command().orElse("").endsWith("/java")
        && command.contains(cluster.clientSettings().resolveSibling("yarn") + "/")
        && command.contains("/" + applicationId + "/");
  }

  /** The disk of the live node on which this container runs. */
  Optional<Path> diskOf(ProcessHandle container) {
    return cluster.disks().stream()
        .filter(disk -> commandOf(container).contains(disk.resolveSibling("logs") + "/"))
        .findFirst();
  }

  /** Its folder on each live node that has one. */
  List<Path> localFolders() {
    return cluster.disks().stream()
        .flatMap(disk -> children(disk.resolve("usercache")))
        .map(user -> user.resolve("appcache").resolve(applicationId))
        .filter(Files::exists)
        .toList();
  }

  List<Path> shuffleFiles() {
    return localFolders().stream()
        .flatMap(Target::filesUnder)
        .filter(file -> file.toString().matches(".*/shuffle-\\d+/.*\\.(data|index)"))
        .sorted()
        .toList();
  }

  /** Follows no link, and bears with files that vanish meanwhile. */
  static Stream<Path> filesUnder(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        ? children(path).flatMap(Target::filesUnder)
        : Stream.of(path);
  }

  static Stream<Path> children(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null ? Stream.empty() : Arrays.stream(files).map(File::toPath);
  }

  private static String commandOf(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }
}
