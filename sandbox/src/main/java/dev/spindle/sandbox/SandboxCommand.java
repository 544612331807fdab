package dev.spindle.sandbox;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;
import picocli.CommandLine;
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
  private static final PrintStream STDOUT = System.out;
  private static final PrintStream STDERR = System.err;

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
    // The daemons' threads would keep the JVM alive after an Error.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              STDERR.println("The sandbox failed: " + failure);
              System.exit(1);
            });
    System.exit(
        new CommandLine(new SandboxCommand())
            .setStopAtPositional(true)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (failure, commandLine, parsed) -> {
                  STDERR.println("The sandbox failed: " + failure);
                  return 1;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, YarnException, InterruptedException {
    Path folder = Files.createTempDirectory("spindle-sandbox-");
    // Last, because some of the daemons' own hooks write files.
    ShutdownHookManager.get().addShutdownHook(() -> cleanUp(folder), 0, 10, TimeUnit.MINUTES);
    logTo(folder.resolve("daemons.log"));

    STDERR.println("Starting HDFS and YARN in " + folder);
    MiniCluster cluster = MiniCluster.start(folder, nodeMegabytes);
    Path settings = folder.resolve("conf");
    cluster.writeClientSettings(settings);
    STDERR.println("The sandbox is ready. YARN's web UI: " + cluster.webAddress());
    if (command.isEmpty()) {
      STDOUT.println("export HADOOP_CONF_DIR=" + shellWord(settings.toString()));
      new CountDownLatch(1).await();
    }
    ProcessBuilder child = new ProcessBuilder(command).inheritIO();
    child.environment().put("HADOOP_CONF_DIR", settings.toString());
    return child.start().waitFor();
  }

  private static String shellWord(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private static void logTo(Path file) throws IOException {
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.setLevel(Level.INFO);
    PrintStream log = new PrintStream(Files.newOutputStream(file), true, StandardCharsets.UTF_8);
    root.addAppender(new WriterAppender(new PatternLayout("%d %p %c{1}: %m%n"), log));
    // The daemons and their libraries also print.
    System.setOut(log);
    System.setErr(log);
  }

  /** Nothing here is worth an orderly stop, which would take the daemons many seconds. */
  private static void cleanUp(Path folder) {
    endContainers();
    try {
      Folders.deleteRecursively(folder);
    } catch (IOException e) {
      STDERR.println("Could not remove " + folder + ": " + e);
    }
    endContainers(); // YARN may have started replacements meanwhile.
  }

  private static void endContainers() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }
}
