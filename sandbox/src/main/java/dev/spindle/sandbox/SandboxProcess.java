package dev.spindle.sandbox;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;
import picocli.CommandLine;

/** A JVM that holds a cluster: its command line, its log and its end. */
public final class SandboxProcess {
  /** The user's streams. The daemons get the log in their place. */
  public static final PrintStream STDOUT = System.out;

  public static final PrintStream STDERR = System.err;

  private SandboxProcess() {}

  /** Runs a picocli command and exits with its status. */
  @SuppressWarnings("SystemExitOutsideMain") // The daemons' threads would keep the JVM alive.
  public static void run(Callable<Integer> command, String[] args) {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              STDERR.println("The sandbox failed: " + failure);
              System.exit(1);
            });
    System.exit(
        new CommandLine(command)
            .setStopAtPositional(true)
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (failure, commandLine, parsed) -> {
                  STDERR.println("The sandbox failed: " + failure);
                  return 1;
                })
            .execute(args));
  }

  /** Makes the cluster's folder. It goes when the JVM ends, as do all of the JVM's children. */
  public static Path claimFolder() throws IOException {
    Path folder = Files.createTempDirectory("spindle-sandbox-");
    // Last, because some of the daemons' own hooks write files.
    ShutdownHookManager.get().addShutdownHook(() -> cleanUp(folder), 0, 10, TimeUnit.MINUTES);
    logTo(folder.resolve("daemons.log"));
    STDERR.println("Starting HDFS and YARN in " + folder);
    return folder;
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
