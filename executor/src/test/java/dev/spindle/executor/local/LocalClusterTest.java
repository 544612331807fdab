package dev.spindle.executor.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spindle.core.cluster.DriverServices;
import dev.spindle.core.cluster.ExecutorCommand;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.ExecutorLoss;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.driver.Driver;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.launch.ExitCodes;
import dev.spindle.executor.process.FakeBlocks;
import dev.spindle.executor.process.FakeScheduler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of real executor processes, under a fake scheduler. */
class LocalClusterTest {
  private final FakeScheduler scheduler = new FakeScheduler();
  @TempDir Path localDir;

  /** A driver that waits to be killed, once its executor has a folder. */
  static final class DoomedDriver {
    private DoomedDriver() {}

    public static void main(String[] args) throws Exception {
      Path folder = Path.of(args[0]);
      start(new FakeScheduler(), folder, "local-cluster[1,1,64]", Map.of());
      awaitFolder(folder);
      System.out.print('!');
      System.out.flush();
      System.exit(System.in.read());
    }
  }

  /** A driver that is sent an exception larger than its heap. */
  static final class GreedyDriver {
    private GreedyDriver() {}

    public static void main(String[] args) {
      Driver driver =
          Driver.start(
              new Settings(
                  Map.of("spark.master", "local-cluster[1,1,512]", "spark.local.dir", args[0])));
      Runtime.getRuntime().addShutdownHook(new Thread(driver::close));
      driver.runJob(
          driver.lineage().parallelize(List.of(1), 1),
          (records, task) -> {
            throw new IllegalStateException("x".repeat(50 << 20));
          });
    }
  }

  @Test
  void aKilledExecutorIsReplacedOnItsNodeAndCloseLeavesNothing() throws Exception {
    Map<String, String> settings = Map.of("spark.executor.maxNumFailures", "1");
    try (SchedulerBackend cluster =
        start(scheduler, localDir, "local-cluster[ 1, 3, 64 ]", settings)) {
      ExecutorInfo first = scheduler.added.take();
      assertThat(first.slots()).isEqualTo(3);
      assertThat(cluster.expectedSlots()).isEqualTo(3);
      assertThat(executorProcesses()).hasSize(1);
      awaitFolder(localDir);

      cluster.killExecutor(first.id(), "it was stuck");

      assertThat(scheduler.lost.take().loss())
          .isEqualTo(
              new ExecutorLoss("Executor 1 was ended by the driver: it was stuck", false, false));
      ExecutorInfo second = scheduler.added.take();
      assertThat(second.id()).isEqualTo(new ExecutorId(2));
      assertThat(second.node()).isEqualTo(first.node());
    }
    assertThat(scheduler.clusterFailures.unread()).isEmpty();
    assertThat(executorProcesses()).isEmpty();
    assertThat(localDir).isEmptyDirectory();
  }

  @Test
  void closingBeforeExecutorsHaveStartedLeavesNothing() throws Exception {
    start(scheduler, localDir, "local-cluster[2,1,64]", Map.of()).close();

    assertThat(executorProcesses()).isEmpty();
    assertThat(localDir).isEmptyDirectory();
  }

  @Test
  void executorsOfAKilledDriverCleanUpAndExit() throws Exception {
    Process driver =
        smallJvm(DoomedDriver.class).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<ProcessHandle> executors;
    try {
      assertThat(driver.getInputStream().read()).isEqualTo('!');
      executors = driver.children().toList();
    } finally {
      driver.destroyForcibly();
    }

    assertThat(executors).hasSize(1);
    // An orphan that has exited stays listed, without a command, until something reaps it.
    while (executors.get(0).info().command().isPresent()) {
      Thread.sleep(20);
    }
    assertThat(localDir).isEmptyDirectory();
  }

  @Test
  void executorsThatCannotStartFailTheClusterWithTheirLastOutput() throws Exception {
    try (SchedulerBackend cluster =
        start(
            scheduler,
            localDir,
            "local-cluster[1,1,64]",
            Map.of("spark.executor.extraJavaOptions", "-XX:+NoSuchFlag"))) {
      assertThat(scheduler.clusterFailures.take())
          .contains("3 executors have failed", "Executor 3 exited with code 1", "NoSuchFlag");
      assertThat(cluster.applicationId()).startsWith("local-cluster-");
    }
  }

  @Test
  void runningOutOfMemoryWhileReceivingEndsTheExecutorWithAdvice() throws Exception {
    try (SchedulerBackend cluster =
        start(
            scheduler,
            localDir,
            "local-cluster[1,1,64]",
            Map.of("spark.executor.maxNumFailures", "1"))) {
      cluster.send(
          scheduler.added.take().id(),
          List.of(new ExecutorCommand.AddStage(0, 0, new byte[80 << 20])));

      assertThat(scheduler.lost.take().loss().message())
          .contains("ran out of memory", "spark.executor.memory");
      assertThat(scheduler.clusterFailures.take()).contains("while sending or receiving");
    }
  }

  @Test
  void runningOutOfMemoryWhileReceivingEndsTheDriverWithAdvice() throws Exception {
    Process driver = smallJvm(GreedyDriver.class).redirectErrorStream(true).start();

    String output = new String(driver.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(output)
        .contains("ran out of memory while sending or receiving", "spark.driver.memory");
    assertThat(driver.waitFor()).isEqualTo(ExitCodes.OUT_OF_MEMORY);
    assertThat(localDir).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local-cluster",
        "local-cluster[2,1]",
        "local-cluster[0,1,64]",
        "local-cluster[1,1,1g]"
      })
  void aMalformedMasterIsShownTheRightForm(String master) {
    assertThatThrownBy(() -> start(scheduler, localDir, master, Map.of()))
        .isInstanceOf(SpindleException.class)
        .hasMessageContainingAll(master, "[executors,cores,MB]");
  }

  @Test
  void jarsArePathsOrLocalUris() throws IOException {
    Path jar = Files.createFile(localDir.resolve("my app.jar"));
    Settings settings = new Settings(Map.of("spark.master", "local-cluster[1,1,64]"));

    for (String location :
        List.of(jar.toString(), jar.toUri().toString(), "file:" + jar, "local:" + jar)) {
      assertThat(ClusterPlan.of(settings.with("spark.jars", location)).userJars())
          .containsExactly(jar);
    }
    assertThatThrownBy(() -> ClusterPlan.of(settings.with("spark.jars", "hdfs:///app.jar")))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("hdfs:///app.jar");
  }

  private ProcessBuilder smallJvm(Class<?> main) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
        java,
        "-Xmx48m",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName(),
        localDir.toString());
  }

  private static SchedulerBackend start(
      FakeScheduler scheduler, Path localDir, String master, Map<String, String> more)
      throws IOException {
    Settings settings =
        new Settings(more)
            .with("spark.master", master)
            .with("spark.local.dir", localDir.toString());
    return new LocalClusterManager()
        .start(
            new DriverServices(
                "context",
                settings,
                scheduler,
                block -> List.of(),
                new FakeBlocks(),
                LocalClusterTest.class.getClassLoader()));
  }

  private static void awaitFolder(Path parent) throws InterruptedException {
    NodeId first = new NodeId("localhost", 1);
    while (!Files.exists(NodeFolders.of(List.of(parent), "context", first).get(0))) {
      Thread.sleep(10);
    }
  }

  private static List<ProcessHandle> executorProcesses() {
    return ProcessHandle.current().children().toList();
  }
}
