package dev.spindle.api.launcher;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.spark.launcher.SparkAppHandle;
import org.jspecify.annotations.Nullable;

/** Where and how {@code yarn-submit} is to run, and what becomes of its output. */
public final class SubmitProcess {
  private static final String LOGGER_PREFIX = "org.apache.spark.launcher.app.";

  private final Map<String, String> environment;
  private @Nullable String home;
  private @Nullable File workingFolder;
  private @Nullable Redirect output;
  private @Nullable Redirect error;
  private boolean merged;
  private Optional<String> chosenLogger = Optional.empty();

  public SubmitProcess(Map<String, String> environment) {
    this.environment = new HashMap<>(environment);
  }

  public void setJavaHome(String folder) {
    environment.put("JAVA_HOME", requireNonNull(folder));
  }

  public void setHome(String folder) {
    home = requireNonNull(folder);
  }

  public void setWorkingFolder(File folder) {
    workingFolder = folder;
  }

  public void mergeOutputs() {
    merged = true;
  }

  public void redirectOutput(Redirect target) {
    output = target;
  }

  public void redirectError(Redirect target) {
    error = target;
  }

  public void logTo(String logger) {
    chosenLogger = Optional.of(logger);
  }

  /** Leaves the output to the caller unless a logger is named. */
  public Process launch(SubmitArguments arguments, Optional<String> usualLogger)
      throws IOException {
    Optional<Consumer<String>> log = chosenLogger.or(() -> usualLogger).map(SubmitProcess::logger);
    ChildProcess child = start(arguments.words());
    log.ifPresent(lines -> new ChildOutput(child.process(), lines, lines, merged));
    child.cleanUpOnExit();
    return child.process();
  }

  public SparkAppHandle startApplication(
      SubmitArguments arguments,
      Optional<String> usualLogger,
      List<SparkAppHandle.Listener> listeners)
      throws IOException {
    String name = arguments.name().orElse("application");
    Consumer<String> log = logger(chosenLogger.or(() -> usualLogger).orElse(LOGGER_PREFIX + name));
    // Only a submitter that waits can tell how the application ends.
    List<String> words = arguments.words("--conf", "spark.yarn.submit.waitAppCompletion=true");
    return watch(words, log, log, listeners);
  }

  ApplicationHandle watch(
      List<String> words,
      Consumer<String> outputLines,
      Consumer<String> errorLines,
      List<SparkAppHandle.Listener> listeners)
      throws IOException {
    ChildProcess child = start(words);
    return ApplicationHandle.watch(
        child, new ChildOutput(child.process(), outputLines, errorLines, merged), listeners);
  }

  private ChildProcess start(List<String> words) throws IOException {
    if (merged && error != null) {
      throw new IllegalStateException("Standard error was redirected twice.");
    }
    ProcessBuilder builder =
        new ProcessBuilder().directory(workingFolder).redirectErrorStream(merged);
    Optional.ofNullable(output).ifPresent(builder::redirectOutput);
    Optional.ofNullable(error).ifPresent(builder::redirectError);
    Map<String, String> variables = builder.environment();
    variables.putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
    Optional<OozieLauncher> oozie = OozieLauncher.current();
    if (oozie.isPresent()) {
      variables.putAll(oozie.get().environment());
    }
    variables.putAll(environment);
    return ChildProcess.start(builder.command(script(variables).toString()), words);
  }

  private Path script(Map<String, String> variables) {
    String named =
        home != null ? home : variables.getOrDefault("SPINDLE_HOME", variables.get("SPARK_HOME"));
    if (named == null) {
      throw new IllegalStateException(
          "Name the folder of Spindle's distribution with SPINDLE_HOME or setSparkHome.");
    }
    Path folder = Path.of(named).toAbsolutePath();
    // The distribution's spark folder is what SPARK_HOME names for other callers.
    return Stream.of(folder, folder.resolve(".."))
        .map(candidate -> candidate.resolve("bin/yarn-submit"))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "There is no bin/yarn-submit in %s. Name the folder of Spindle's distribution with SPINDLE_HOME or setSparkHome; in Oozie, put its tarball in the sharelib."
                        .formatted(folder.normalize())));
  }

  private static Consumer<String> logger(String name) {
    Logger logger = Logger.getLogger(name);
    return line -> logger.logp(Level.INFO, name, null, line);
  }
}
