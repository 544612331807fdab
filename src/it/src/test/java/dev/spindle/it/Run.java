package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationId;

/** One command, started as from a user's shell in which no cluster is named. */
final class Run implements AutoCloseable {
  static final Path REPOSITORY = Path.of(System.getProperty("repository")).normalize();
  static final Path DISTRIBUTION = REPOSITORY.resolve("dist/target/spindle");
  static final String SUBMIT = DISTRIBUTION.resolve("bin/yarn-submit").toString();
  static final String SPINDLE = DISTRIBUTION.resolve("bin/spindle").toString();
  static final String EXAMPLES = DISTRIBUTION.resolve("examples/spindle-examples.jar").toString();
  static final String PROGRAMS = REPOSITORY.resolve("src/it/target/programs.jar").toString();
  private static final Path LOGS = REPOSITORY.resolve("src/it/target/runs");
  private static final Pattern SUBMITTED = Pattern.compile("Submitted application (\\w+)");

  private final Path logs;
  private final Process process;

  Run(Map<String, String> environment, List<String> command) throws IOException {
    logs = Files.createTempDirectory(Files.createDirectories(LOGS), "run");
    Files.write(logs.resolve("command"), command);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(logs.resolve("stdout").toFile())
            .redirectError(logs.resolve("stderr").toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(HADOOP|YARN|SPARK|SPINDLE)_.*|.*JAVA.*_OPTIONS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    process = builder.start();
  }

  static Run of(String... command) throws IOException {
    return new Run(Map.of(), List.of(command));
  }

  static Run local(String mainClass, String jar, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(SUBMIT, "--master", "local[2]", "--class", mainClass, jar));
    command.addAll(List.of(arguments));
    return new Run(Map.of(), command);
  }

  Process process() {
    return process;
  }

  String stdout() throws IOException {
    return Files.readString(logs.resolve("stdout"));
  }

  String stderr() throws IOException {
    return Files.readString(logs.resolve("stderr"));
  }

  ApplicationId applicationId() throws IOException {
    Matcher line = SUBMITTED.matcher(stderr());
    assertThat(line.find()).as("submitted: %s", stderr()).isTrue();
    return ApplicationId.fromString(line.group(1));
  }

  /** Waits for the command to end. */
  Run exitsWith(int status) throws IOException, InterruptedException {
    try {
      assertThat(process.waitFor(Await.LIMIT.toSeconds(), TimeUnit.SECONDS))
          .as("ended: %s", stderr())
          .isTrue();
    } finally {
      close();
    }
    assertThat(process.exitValue()).as("exit status: %s", stderr()).isEqualTo(status);
    return this;
  }

  /** Checks for a short error that shows none of Spindle's own stack. */
  Run failsSaying(String... phrases) throws IOException, InterruptedException {
    String stderr = exitsWith(1).stderr();
    assertThat(stderr).contains("Error: ").doesNotContain("at dev.spindle", "Exception in thread");
    assertThat(stderr.substring(stderr.indexOf("Error: "))).contains(phrases).hasSizeLessThan(2500);
    assertThat(stdout()).isEmpty();
    return this;
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
