package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds the chaos command's job at a chosen task, to see exactly what a loss costs. */
@ExtendWith(Sandbox.Shared.class)
class RecoveryIT {
  private static final int FILES = 4;
  private static final int KEYS = 100;

  private final Sandbox sandbox;
  private final String folder = "/recovery/" + UUID.randomUUID();
  @TempDir Path signals;

  RecoveryIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void aReplacementOnTheSameNodeSavesEveryFinishedMap() throws Exception {
    Run run = startUntil("1-0", "client", "--num-executors=2");
    String mapProcess = tasks("0-").get(0).substring("0-0 ".length());
    assertThat(sandbox.containers("YarnExecutor"))
        .hasSize(2)
        .filteredOn(executor -> executor.pid() == Long.parseLong(mapProcess))
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);

    finish(run, "1-0");
    assertThat(run.stderr()).contains("was lost");
    assertThat(tasks("0-")).as("one map of each file for each of two shuffles").hasSize(2 * FILES);
  }

  @Test
  void dynamicAllocationGrowsFromNothingAndReleasesIdleExecutors() throws Exception {
    for (int partition = 1; partition < FILES; partition++) {
      Files.createFile(signals.resolve("hold-0-" + partition));
    }
    Run run =
        startUntil(
            "0-0",
            "client",
            "--executor-memory=256m",
            "--conf=spark.dynamicAllocation.enabled=true",
            "--conf=spark.dynamicAllocation.maxExecutors=3",
            "--conf=spark.dynamicAllocation.executorIdleTimeout=1s",
            "--conf=spark.executor.maxNumFailures=1");
    Await.until("there are three", () -> sandbox.containers("YarnExecutor").size() == 3);
    for (int partition = 1; partition < FILES; partition++) {
      Files.delete(signals.resolve("hold-0-" + partition));
    }
    // Of three on two nodes, one is neither busy nor the last to serve its node's files.
    Await.until("one has gone", () -> sandbox.containers("YarnExecutor").size() < 3);

    finish(run, "0-0");
    assertThat(tasks("0-")).hasSize(2 * FILES);
  }

  @Test
  void aRetriedDriverReplacesItsOwnFinishedAndUnfinishedOutput() throws Exception {
    Run run = startUntil("4-0", "cluster", "--num-executors=1");
    assertThat(sandbox.list(folder + "/sums")).contains("_SUCCESS");
    assertThat(sandbox.list(folder + "/joined")).containsExactly("_temporary");
    killMaster();

    finish(run, "4-0");
    assertThat(sandbox.report(run).getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(2);
  }

  @Test
  void theLossOfTheLastDriverLeavesNoUnfinishedOutput() throws Exception {
    Run run =
        startUntil("4-0", "cluster", "--num-executors=1", "--conf=spark.yarn.maxAppAttempts=1");
    killMaster();

    run.exitsWith(1);
    assertThat(sandbox.list(folder)).containsExactly("in", "sums");
  }

  private Run startUntil(String task, String mode, String... options) throws Exception {
    for (int file = 0; file < FILES; file++) {
      sandbox.write(
          folder + "/in/" + file, IntStream.range(0, KEYS).mapToObj(key -> key + " 1").toList());
    }
    Files.createFile(signals.resolve("hold-" + task));
    Files.createFile(signals.resolve("tasks"));
    List<String> words = new ArrayList<>(List.of(options));
    words.add("--class=dev.spindle.chaos.ChaosJob");
    words.add(Run.DISTRIBUTION.resolve("sandbox/spindle-chaos-job.jar").toString());
    words.addAll(List.of(folder, signals.toString()));
    Run run = sandbox.submit(mode, words.toArray(String[]::new));
    Await.until("the task runs", () -> !tasks(task).isEmpty() || !run.process().isAlive());
    assertThat(tasks(task)).as(run.stderr()).isNotEmpty();
    return run;
  }

  private void killMaster() {
    assertThat(sandbox.containers("ApplicationMaster"))
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);
  }

  private void finish(Run run, String heldTask) throws Exception {
    Files.delete(signals.resolve("hold-" + heldTask));
    run.exitsWith(0);
    assertThat(sandbox.readParts(folder + "/sums"))
        .isEqualTo(IntStream.range(0, KEYS).mapToObj(key -> key + " " + FILES).toList());
    assertThat(sandbox.readParts(folder + "/joined"))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, KEYS * FILES).mapToObj(row -> row % KEYS + " 1 " + FILES).toList());
  }

  /** Returns "STEP-PARTITION PID" for each task that has begun. */
  private List<String> tasks(String prefix) throws IOException {
    return Files.readAllLines(signals.resolve("tasks")).stream()
        .filter(line -> line.startsWith(prefix))
        .toList();
  }
}
