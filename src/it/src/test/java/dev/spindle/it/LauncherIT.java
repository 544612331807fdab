package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.spark.launcher.SparkAppHandle;
import org.apache.spark.launcher.SparkAppHandle.State;
import org.apache.spark.launcher.SparkLauncher;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Starts, watches and stops applications from this JVM. */
@ExtendWith(Sandbox.Shared.class)
class LauncherIT {
  private final Sandbox sandbox;
  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final List<SparkAppHandle> handles = new ArrayList<>();
  @TempDir Path folder;

  LauncherIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @AfterEach
  void endChildren() {
    handles.forEach(SparkAppHandle::kill);
  }

  @Test
  void followsALocalRunWhoseArgumentsAreInNoCommandLine() throws Exception {
    SparkAppHandle handle =
        startWaiting(
            launcher("Waits").setMaster("local").setConf("spark.hadoop.db.password", "hunter2"));
    assertThat(
            ProcessHandle.current()
                .descendants()
                .map(child -> child.info().commandLine().orElse("")))
        .anyMatch(line -> line.contains("dev.spindle.yarn.submit.Submit"))
        .noneMatch(line -> line.contains("hunter2"));
    Files.createFile(folder.resolve("proceed"));

    assertThat(awaitEnd(handle)).isEqualTo(State.FINISHED);
    Await.until("the listener has heard", () -> heard.contains("FINISHED"));
    assertThat(heard).containsExactly("CONNECTED", handle.getAppId(), "RUNNING", "FINISHED");
    assertThat(handle.getError()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void stopsAnApplicationInYarn(String mode) throws Exception {
    SparkAppHandle handle =
        startWaiting(
            launcher("Waits")
                .setDeployMode(mode)
                .setConf("spark.yarn.submit.waitAppCompletion", "false"));
    handle.stop();

    assertThat(awaitEnd(handle)).isEqualTo(State.KILLED);
    assertThat(heard).containsSubsequence("CONNECTED", handle.getAppId(), "SUBMITTED", "RUNNING");
    assertThat(
            sandbox
                .yarn
                .getApplicationReport(ApplicationId.fromString(handle.getAppId()))
                .getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.KILLED);
  }

  @Test
  void tellsWhyARunFailed() throws Exception {
    SparkAppHandle thrown = start(launcher("Ends").setMaster("local").addAppArgs("throw"));
    SparkAppHandle refused = start(launcher("Ends").setConf(SparkLauncher.DRIVER_MEMORY, "lots"));

    assertThat(List.of(awaitEnd(thrown), awaitEnd(refused))).containsOnly(State.FAILED);
    assertThat(thrown.getError().orElseThrow()).hasMessageContaining("thrown after stop");
    assertThat(refused.getError().orElseThrow())
        .hasMessageContaining("spark.driver.memory is 'lots'");
  }

  @Test
  void handsOverARawProcessWithItsArgumentsUnchanged() throws Exception {
    List<String> arguments = List.of("", "a b", "$HOME\n\"é\"", "--conf", "");
    Process process =
        launcher("Echo")
            .setMaster("local")
            .addAppArgs(arguments.toArray(String[]::new))
            .redirectError(Redirect.DISCARD)
            .launch();

    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .startsWith(arguments + "\n");
    assertThat(process.waitFor()).isZero();
  }

  /** The arguments are shaped as by Oozie's spark action, and its JVM has one jar of Spindle's. */
  @Test
  void runsAsAChildOfAnOozieAction() throws Exception {
    Path action =
        Files.writeString(
            folder.resolve("action.xml"),
            "<configuration><property><name>oozie.child.mapreduce.job.tags</name><value>oozie-1f</value></property></configuration>");
    Path childIds = folder.resolve("externalChildIDs");
    String api;
    try (Stream<Path> jars = Files.list(Run.DISTRIBUTION.resolve("lib"))) {
      api =
          jars.map(Path::toString)
              .filter(jar -> jar.contains("/spindle-api-"))
              .findFirst()
              .orElseThrow();
    }
    String nodesHadoop = Run.DISTRIBUTION.resolve("sandbox/spindle-sandbox.jar").toString();
    Run run =
        new Run(
            Map.of(
                "HADOOP_CONF_DIR",
                sandbox.settingsFolder().toString(),
                "SPINDLE_HOME",
                Run.DISTRIBUTION.toString()),
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                api + ":" + nodesHadoop,
                "-Doozie.action.conf.xml=" + action,
                "-Doozie.action.externalChildIDs=" + childIds,
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "yarn-client",
                "--class",
                "com.example.Ends",
                "--conf",
                "spark.oozie.job.id=1",
                "--num-executors",
                "1",
                "--conf",
                "spark.yarn.tags=mine",
                "--conf",
                "spark.driver.extraClassPath=$PWD/*",
                "--conf",
                "spark.yarn.security.tokens.hive.enabled=false",
                "--files",
                String.join(",", Run.PROGRAMS, api, action.toString()),
                "--conf",
                "spark.yarn.jar=null",
                "--verbose",
                Run.EXAMPLES,
                "return"));

    ApplicationReport report = sandbox.report(run.exitsWith(0));
    assertThat(report.getApplicationTags()).contains("mine", "oozie-1f");
    assertThat(childIds)
        .hasContent(report.getApplicationId().toString().replace("application", "job"));
    assertThat(run.stderr()).doesNotContain("Warning");
  }

  private SparkLauncher launcher(String program) {
    return new SparkLauncher(
            Map.of("HADOOP_CONF_DIR", sandbox.settingsFolder().toString(), "LC_ALL", "C.UTF-8"))
        .setJavaHome(System.getProperty("java.home"))
        .setSparkHome(Run.DISTRIBUTION.toString())
        .setAppResource(Run.PROGRAMS)
        .setMainClass("com.example." + program)
        .setConf(SparkLauncher.DRIVER_MEMORY, "512m")
        .setConf(SparkLauncher.EXECUTOR_MEMORY, "512m")
        .addSparkArg("--num-executors", "1");
  }

  private SparkAppHandle startWaiting(SparkLauncher launcher) throws Exception {
    SparkAppHandle handle = start(launcher.addAppArgs(folder.toString()));
    Await.until(
        "the task runs",
        () ->
            handle.getState().isFinal()
                || (handle.getState() == State.RUNNING && Files.exists(folder.resolve("started"))));
    assertThat(handle.getError()).isEmpty();
    return handle;
  }

  private SparkAppHandle start(SparkLauncher launcher) throws IOException {
    SparkAppHandle handle =
        launcher.startApplication(
            new SparkAppHandle.Listener() {
              @Override
              public void stateChanged(SparkAppHandle changed) {
                heard.add(changed.getState().name());
              }

              @Override
              public void infoChanged(SparkAppHandle changed) {
                heard.add(changed.getAppId());
              }
            });
    handles.add(handle);
    return handle;
  }

  private static State awaitEnd(SparkAppHandle handle) throws Exception {
    Await.until("it ends", () -> handle.getState().isFinal());
    return handle.getState();
  }
}
