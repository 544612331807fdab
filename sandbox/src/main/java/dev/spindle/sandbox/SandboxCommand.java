package dev.spindle.sandbox;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
      names = "--kerberos",
      description =
          "Secures it with a KDC of its own, and logs you in as alice, who may act for bob.")
  boolean kerberos;

  @Option(
      names = "--token-life",
      paramLabel = "SECONDS",
      description =
          "With --kerberos, the most that HDFS's delegation tokens last (default: a week).")
  private int tokenSeconds = 7 * 24 * 60 * 60;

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
  public Integer call() throws Exception {
    if (tokenSeconds < 1) {
      SandboxProcess.STDERR.println("--token-life must be at least 1.");
      return 2;
    }
    Path folder = SandboxProcess.claimFolder();
    Map<String, String> environment = new TreeMap<>();
    MiniCluster cluster;
    if (kerberos) {
      Realm realm = Realm.start(folder.resolve("kdc"), Duration.ofSeconds(tokenSeconds));
      cluster = MiniCluster.startSecure(folder, nodeMegabytes, realm);
      environment.putAll(realm.environment());
    } else {
      cluster = MiniCluster.start(folder, nodeMegabytes, Map.of());
    }
    environment.put("HADOOP_CONF_DIR", cluster.clientSettings().toString());
    SandboxProcess.STDERR.println("The sandbox is ready. YARN's web UI: " + cluster.webAddress());
    if (command.isEmpty()) {
      environment.forEach(
          (name, value) ->
              SandboxProcess.STDOUT.println("export " + name + "=" + shellWord(value)));
      new CountDownLatch(1).await();
    }
    ProcessBuilder child = new ProcessBuilder(command).inheritIO();
    child.environment().putAll(environment);
    return child.start().waitFor();
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
