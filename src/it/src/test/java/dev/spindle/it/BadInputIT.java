package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Sandbox.Shared.class)
class BadInputIT {
  private static final String WORD_COUNT = "dev.spindle.examples.WordCount";

  private final Sandbox sandbox;

  BadInputIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void missingJar() throws Exception {
    sandbox
        .submit("cluster", "--class", WORD_COUNT, "absent.jar")
        .failsSaying("absent.jar does not exist");
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void missingClass(String mode) throws Exception {
    Run run =
        sandbox
            .submit(mode, "--class", "WordCount", Run.EXAMPLES)
            .failsSaying("no class WordCount");
    assertThat(run.stderr()).doesNotContain("Submitted");
  }

  @Test
  void missingHadoopConfiguration(@TempDir Path empty) throws Exception {
    List<String> command = List.of(Run.SUBMIT, "--class", WORD_COUNT, Run.EXAMPLES);
    new Run(Map.of(), command).failsSaying("HADOOP_CONF_DIR");
    new Run(Map.of("HADOOP_CONF_DIR", empty.toString()), command)
        .failsSaying("yarn-site.xml in " + empty);
  }

  @ParameterizedTest
  @CsvSource({"client, --executor-memory", "cluster, --driver-memory"})
  void containerLargerThanTheClusterAllows(String mode, String flag) throws Exception {
    Run run = sandbox.submit(mode, flag, "3g", "--class", WORD_COUNT, Run.EXAMPLES, "in", "out");
    assertThat(run.failsSaying("3.4 GiB", "at most 2.0 GiB", flag).stderr())
        .doesNotContain("Uploading", "Submitted");
  }

  @Test
  void logsThatCannotBeHad() throws Exception {
    sandbox.run(Run.SPINDLE, "logs", "application_1_1").failsSaying("Could not get the logs");
  }

  @Test
  void unknownQueue() throws Exception {
    sandbox
        .submit("cluster", "--queue", "absent", "--class", WORD_COUNT, Run.EXAMPLES)
        .failsSaying("queue", "absent");
  }

  @ParameterizedTest
  @CsvSource({"cluster, am", "client, executor"})
  void nodeLabelOnAClusterWithoutLabels(String mode, String kind) throws Exception {
    sandbox
        .submit(
            mode,
            "--conf",
            "spark.yarn." + kind + ".nodeLabelExpression=gpu",
            "--class",
            "com.example.Ends",
            Run.PROGRAMS,
            "return")
        .failsSaying("YARN refuse", "label");
  }

  @Test
  void nodesWithoutJava() throws Exception {
    sandbox
        .submit(
            "client",
            "--conf",
            "spark.yarn.appMasterEnv.JAVA_HOME=/absent",
            "--class",
            "com.example.Ends",
            Run.PROGRAMS,
            "return")
        .failsSaying("/absent/bin/java", "has no Java there", "--archives");
  }

  @Test
  void missingInput() throws Exception {
    countWordsHere("/absent", "/never written").failsSaying("/absent", "not exist");
    assertThat(sandbox.hdfs.exists(Sandbox.path("/never written"))).isFalse();
  }

  @Test
  void existingOutput() throws Exception {
    sandbox.write("/taken/part-00000", List.of("precious"));
    sandbox.write("/taken/_SUCCESS", List.of());

    countWordsHere("/taken/part-00000", "/taken").failsSaying("/taken", "already exists");
    assertThat(sandbox.readParts("/taken")).containsExactly("precious");
  }

  @Test
  void closureThatCannotBeSerialized(@TempDir Path folder) throws Exception {
    Path output = folder.resolve("out");
    Run.local("com.example.CapturesConnection", Run.PROGRAMS, output.toString())
        .failsSaying("CapturesConnection$Connection", "database", "CapturesConnection.java:");
    assertThat(output).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void exceptionInATask(String mode) throws Exception {
    Run run =
        sandbox.submit(mode, "--class", "com.example.FailsInTask", Run.PROGRAMS, "/half " + mode);

    run.failsSaying("NumberFormatException", "\"four\"", "FailsInTask.parse(FailsInTask.java:");
    assertThat(sandbox.finalStatus(run)).isEqualTo(FinalApplicationStatus.FAILED);
    assertThat(sandbox.list("/half " + mode)).isEmpty();
  }

  @Test
  void executorsThatCannotStart() throws Exception {
    sandbox
        .submit(
            "client",
            "--conf",
            "spark.executor.extraJavaOptions=-XX:+NoSuchFlag",
            "--conf",
            "spark.executor.maxNumFailures=2",
            "--class",
            "com.example.Ends",
            Run.PROGRAMS,
            "return")
        .failsSaying("2 executors failed", "Unrecognized VM option 'NoSuchFlag'");
  }

  /** On the sandbox's HDFS, without the cost of a YARN application. */
  private Run countWordsHere(String input, String output) throws Exception {
    return sandbox.submit(
        "client", "--master", "local", "--class", WORD_COUNT, Run.EXAMPLES, input, output);
  }
}
