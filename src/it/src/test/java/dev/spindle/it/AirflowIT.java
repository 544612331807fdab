package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Calls {@code spark-submit} as Airflow's SparkSubmitOperator does. */
@ExtendWith(Sandbox.Shared.class)
class AirflowIT {
  /** The operator takes the first match of each line, and the last such line wins. */
  private static final Pattern ID = Pattern.compile("application[0-9_]+");

  private static final int SIGKILL_STATUS = 137;

  private final Sandbox sandbox;
  @TempDir Path folder;

  AirflowIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void runsAJob() throws Exception {
    sandbox.write("airflow/text", List.of("a b a"));
    try (Run task =
        submit("dev.spindle.examples.WordCount", Run.EXAMPLES, "airflow/text", "airflow/counts")) {
      assertThat(sandbox.yarn.getApplicationReport(idSeen(task.exitsWith(0))))
          .returns(FinalApplicationStatus.SUCCEEDED, report -> report.getFinalApplicationStatus())
          .returns("arrow-spark", report -> report.getName());
      assertThat(task.stdout()).doesNotContain("Warning");
    }
    assertThat(sandbox.readParts("airflow/counts")).hasSize(2);
  }

  @Test
  void failsWithTheCauseInTheLinesThatItKeeps() throws Exception {
    // The error holds text that looks like an id.
    try (Run task = submit("com.example.Ends", Run.PROGRAMS, "application_1_2")) {
      String output = task.exitsWith(1).stdout();

      assertThat(output.substring(output.indexOf("Exception in thread \"main\"")))
          .contains("NumberFormatException", "application_1_2");
      assertThat(sandbox.yarn.getApplicationReport(idSeen(task)).getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.FAILED);
    }
  }

  @Test
  void killsTheProcessAndThenTheApplication() throws Exception {
    try (Run task = submit("com.example.Waits", Run.PROGRAMS, folder.toString())) {
      Await.until(
          "the task runs",
          () -> Files.exists(folder.resolve("started")) || !task.process().isAlive());
      // The operator reads until no process holds the pipe.
      assertThat(task.process().descendants())
          .noneMatch(child -> child.info().arguments().isPresent());
      task.process().destroyForcibly();
      ApplicationId id = idSeen(task.exitsWith(SIGKILL_STATUS));
      sandbox.yarn.killApplication(id);

      assertThat(sandbox.yarn.getApplicationReport(id).getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.KILLED);
      // Nobody is left to do this before the user's next submit.
      sandbox.hdfs.delete(Sandbox.path(".spindle/staging/" + id), true);
    }
  }

  private Run submit(String mainClass, String jar, String... arguments) throws IOException {
    Path properties =
        Files.writeString(folder.resolve("job.properties"), "spark.task.maxFailures=2");
    Path file = Files.writeString(folder.resolve("lookup.txt"), "");
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                "exec \"$@\" 2>&1",
                "-",
                "spark-submit",
                "--master",
                "yarn",
                "--conf",
                "spark.speculation=False",
                "--conf",
                "spark.yarn.appMasterEnv.STAGE=test",
                "--properties-file",
                properties.toString(),
                "--files",
                file.toString(),
                "--jars",
                Run.EXAMPLES,
                "--num-executors",
                "1",
                "--executor-cores",
                "1",
                "--executor-memory",
                "512m",
                "--driver-memory",
                "512m",
                "--name",
                "arrow-spark",
                "--class",
                mainClass,
                "--verbose",
                "--queue",
                "default",
                "--deploy-mode",
                "cluster",
                jar));
    command.addAll(List.of(arguments));
    return new Run(
        Map.of(
            "PATH",
            Run.DISTRIBUTION.resolve("spark/bin") + ":" + System.getenv("PATH"),
            "HADOOP_CONF_DIR",
            sandbox.settingsFolder().toString(),
            "STAGE",
            "test"),
        command);
  }

  private static ApplicationId idSeen(Run task) throws IOException {
    return task.stdout()
        .lines()
        .flatMap(line -> ID.matcher(line).results().limit(1))
        .reduce((earlier, later) -> later)
        .map(match -> ApplicationId.fromString(match.group()))
        .orElseThrow();
  }
}
