package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However an application ends, the exit status and YARN agree, and nothing is left. */
@ExtendWith(Sandbox.Shared.class)
class EndingsIT {
  private static final int SIGKILL_STATUS = 137;
  private static final int SIGTERM_STATUS = 143;

  private final Sandbox sandbox;
  @TempDir Path signals;

  EndingsIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @ParameterizedTest
  @CsvSource({
    "client, throw, 1, FAILED", "client, 0, 0, SUCCEEDED", "client, 3, 3, FAILED",
    "cluster, throw, 1, FAILED", "cluster, 0, 0, SUCCEEDED", "cluster, 3, 3, FAILED"
  })
  void afterTheContextHasStopped(
      String mode, String how, int status, FinalApplicationStatus expected) throws Exception {
    Run run =
        sandbox
            .submit(
                mode,
                "--num-executors",
                "1",
                "--conf",
                "spark.scheduler.minRegisteredResourcesRatio=0",
                "--class",
                "com.example.Ends",
                Run.PROGRAMS,
                how)
            .exitsWith(status);

    assertThat(sandbox.finalStatus(run)).isEqualTo(expected);
    assertThat(sandbox.report(run).getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
    if (how.equals("throw")) {
      assertThat(List.of(run.stderr(), sandbox.report(run).getDiagnostics()))
          .allSatisfy(
              text ->
                  assertThat(text)
                      .contains("IllegalStateException: thrown after stop", "Ends.java:"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void whenKilledThroughYarn(String mode) throws Exception {
    Run run = startWaitingJob(mode);
    sandbox.yarn.killApplication(sandbox.id(run));

    assertThat(run.exitsWith(1).stderr()).contains(sandbox.id(run) + " was killed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"return", "exit"})
  void whenKilledWhileTheProgramNeedsNoExecutors(String how) throws Exception {
    Run run =
        sandbox.submit(
            "client",
            "--num-executors",
            "1",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=0",
            "--class",
            "com.example.Lingers",
            Run.PROGRAMS,
            signals.toString(),
            how);
    awaitTask(run);
    sandbox.yarn.killApplication(sandbox.id(run));
    Files.createFile(signals.resolve("proceed"));

    run.failsSaying(sandbox.id(run) + " was killed");
  }

  @Test
  void whenKilledByIdOrWithNobodyLeftToCleanUp() throws Exception {
    Run abandoned = submitWithoutWaiting();
    sandbox.yarn.killApplication(sandbox.id(abandoned));
    assertThat(sandbox.list(".spindle/staging")).containsExactly(sandbox.id(abandoned).toString());

    Run next = submitWithoutWaiting();
    String id = sandbox.id(next).toString();
    assertThat(sandbox.list(".spindle/staging")).containsExactly(id);
    assertThat(next.stderr()).doesNotContain(sandbox.id(abandoned).toString());

    assertThat(sandbox.run(Run.SUBMIT, "--status", id).exitsWith(0).stdout())
        .contains(id, "Final status: UNDEFINED");
    assertThat(sandbox.run(Run.SUBMIT, "--kill", id).exitsWith(0).stdout())
        .contains("Final status: KILLED");
    sandbox
        .run(Run.SUBMIT, "--kill", "application_1_1")
        .failsSaying("does not know application_1_0001");
  }

  private Run submitWithoutWaiting() throws Exception {
    return sandbox
        .submit(
            "cluster",
            "--num-executors",
            "1",
            "--conf",
            "spark.yarn.submit.waitAppCompletion=False",
            "--class",
            "com.example.Waits",
            Run.PROGRAMS,
            signals.toString())
        .exitsWith(0);
  }

  @Test
  void whenTheDriverIsInterrupted() throws Exception {
    Run run = startWaitingJob("client");
    run.process().destroy();

    assertThat(sandbox.finalStatus(run.exitsWith(SIGTERM_STATUS)))
        .isEqualTo(FinalApplicationStatus.KILLED);
  }

  @Test
  void whenTheDriverVanishes() throws Exception {
    Run run = startWaitingJob("client");
    run.process().destroyForcibly();
    run.exitsWith(SIGKILL_STATUS);

    Await.until(
        "the application fails", () -> sandbox.finalStatus(run) == FinalApplicationStatus.FAILED);
    assertThat(sandbox.report(run).getDiagnostics()).contains("The driver at", "is gone");
  }

  @Test
  void wellAfterTheApplicationMasterOfClientModeIsLost() throws Exception {
    Run run = startWaitingJob("client");
    Files.delete(signals.resolve("started"));
    assertThat(sandbox.containers("ApplicationMaster"))
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);
    awaitTask(run);
    Files.createFile(signals.resolve("proceed"));

    assertThat(sandbox.finalStatus(run.exitsWith(0))).isEqualTo(FinalApplicationStatus.SUCCEEDED);
  }

  @Test
  void wellAfterSayingWhyItWaits() throws Exception {
    Run first = startWaitingJob("cluster");
    assertThat(sandbox.run(Run.SPINDLE, "logs", sandbox.id(first).toString()).exitsWith(0).stdout())
        .as("the logs of a running application")
        .contains("_01_000001", "_01_000002");
    Run second =
        sandbox.submit(
            "cluster",
            "--driver-memory",
            "1g",
            "--conf",
            "spark.scheduler.minRegisteredResourcesRatio=0",
            "--class",
            "com.example.Ends",
            Run.PROGRAMS,
            "return");
    Await.until(
        "it says why",
        () -> second.stderr().contains("AM resource limit") || !second.process().isAlive());
    Files.createFile(signals.resolve("proceed"));

    first.exitsWith(0);
    assertThat(second.exitsWith(0).stderr()).containsPattern("ACCEPTED.*AM resource limit");
  }

  private Run startWaitingJob(String mode) throws Exception {
    Run run =
        sandbox.submit(
            mode,
            "--num-executors",
            "1",
            "--class",
            "com.example.Waits",
            Run.PROGRAMS,
            signals.toString());
    awaitTask(run);
    return run;
  }

  private void awaitTask(Run run) throws Exception {
    Path started = signals.resolve("started");
    Await.until("the task runs", () -> Files.exists(started) || !run.process().isAlive());
    assertThat(started).as(run.stderr()).exists();
  }
}
