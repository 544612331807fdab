package dev.spindle.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs a cluster until it is interrupted or a given command ends, then removes all its files. */
@Command(
    name = "spindle sandbox",
    description = {
      "Starts HDFS and a two-node YARN on loopback, and prints the HADOOP_CONF_DIR to use.",
      "Ctrl-C stops them and removes everything that they stored."
    })
public final class SandboxCommand implements Callable<Integer> {
  @Option(
      names = "--node-memory",
      paramLabel = "MB",
      description = "What each node offers to containers (default: ${DEFAULT-VALUE}).")
  private int nodeMegabytes = 4096;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Parameters(
      paramLabel = "COMMAND",
      description = "Runs this with HADOOP_CONF_DIR set, then stops and exits with its status.")
  private List<String> command = new ArrayList<>();

  public static void main(String[] args) {
    SandboxProcess.run(new SandboxCommand(), args);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path folder = SandboxProcess.claimFolder();
    MiniCluster cluster = MiniCluster.start(folder, nodeMegabytes, Map.of());
    Path settings = cluster.clientSettings();
    SandboxProcess.STDERR.println("The sandbox is ready. YARN's web UI: " + cluster.webAddress());
    if (command.isEmpty()) {
      SandboxProcess.STDOUT.println("export HADOOP_CONF_DIR=" + shellWord(settings.toString()));
      new CountDownLatch(1).await();
    }
    ProcessBuilder child = new ProcessBuilder(command).inheritIO();
    child.environment().put("HADOOP_CONF_DIR", settings.toString());
    return child.start().waitFor();
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
