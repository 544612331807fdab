package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Sandbox.Shared.class)
class MonitoringIT {
  private final Sandbox sandbox;

  @TempDir Path folder;

  MonitoringIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void clusterModeShowsProgressAndKeepsALogThatCanBeReadMeanwhile() throws Exception {
    // Flushing a file that inherits this policy would show nothing.
    DistributedFileSystem hdfs = (DistributedFileSystem) sandbox.hdfs;
    hdfs.mkdirs(Sandbox.path("/events"));
    hdfs.setErasureCodingPolicy(Sandbox.path("/events"), "RS-6-3-1024k");
    String logs = hdfs.getUri() + "/events";
    Path proceed = folder.resolve("proceed");
    Run run =
        sandbox.submit(
            "cluster",
            "--num-executors",
            "1",
            "--conf",
            "spark.eventLog.enabled=true",
            "--conf",
            "spark.eventLog.dir=" + logs,
            "--conf",
            "spindle.progress.interval=1s",
            "--conf",
            "spark.log.structuredLogging.enabled=true",
            "--class",
            "com.example.Dawdles",
            Run.PROGRAMS,
            proceed.toString());

    Await.until(
        "half is done",
        () -> run.stderr().contains("50% of the current job done") || !run.process().isAlive());
    String id = sandbox.id(run).toString();
    assertThat(report(id, logs)).contains("is still running", "1 jobs, 1 stages, 1 tasks");
    FileStatus log = hdfs.listStatus(Sandbox.path("/events"))[0];
    assertThat(log.getPermission()).hasToString("rw-rw----");
    assertThat(sandbox.containerOutput(run, containerLinkedIn(log), "stderr"))
        .containsPattern("\"level\":\"WARN\",\"msg\":\"Waiting \\\\\"here\\\\\"\"")
        .contains("\"application\":\"" + id + "\"", "\"stage\":\"0\"", "\"partition\":\"1\"");

    Files.createFile(proceed);
    run.exitsWith(0);
    assertThat(report(id, logs))
        .contains(", took ", "1 jobs, 1 stages, 2 tasks", "foreach at Dawdles.java:");
    assertThat(
            Pattern.compile("application[0-9_]+")
                .matcher(run.stderr())
                .results()
                .map(found -> found.group()))
        .containsOnly(id);
    assertThat(sandbox.driverOutput("cluster", run, "stderr"))
        .contains("50% done, stage 1 of 1: 1/2 tasks");
  }

  @Test
  void logOfAKilledDriverIsReadAndAnUnknownIdIsExplained() throws Exception {
    try (Run run =
        Run.of(
            Run.SUBMIT,
            "--master",
            "local",
            "--conf",
            "spark.eventLog.enabled=true",
            "--conf",
            "spark.eventLog.dir=" + folder,
            "--conf",
            "spindle.progress.interval=1s",
            "--class",
            "com.example.Dawdles",
            Run.PROGRAMS,
            folder + "/never")) {
      Await.until(
          "half is done", () -> run.stderr().contains("50% done") || !run.process().isAlive());
      assertThat(run.stderr()).contains("WARN Dawdles [stage 0, partition 1]: Waiting");
    }
    String id = folder.toFile().list()[0].split("\\.", -1)[0];

    assertThat(report(id, folder.toString()))
        .contains("or has crashed", "1 jobs, 1 stages, 1 tasks");
    Run.of(Run.SPINDLE, "report", "local-1", "--dir", folder.toString())
        .failsSaying("no event log of local-1", id);
  }

  private static String report(String id, String logs) throws Exception {
    return Run.of(Run.SPINDLE, "report", id, "--dir", logs).exitsWith(0).stdout();
  }

  /** The sandbox's nodes serve no web pages, so the link is followed on their disks. */
  private String containerLinkedIn(FileStatus log) throws IOException {
    try (InputStream events = sandbox.hdfs.open(log.getPath())) {
      String text = new String(events.readAllBytes(), StandardCharsets.UTF_8);
      Matcher link =
          Pattern.compile(
                  "\"ExecutorAdded\".*\"stderr\":\"http://[^:]+:[0-9]+/node/containerlogs/(\\w+)/[^/]+/stderr")
              .matcher(text);
      assertThat(link.find()).as(text).isTrue();
      return link.group(1);
    }
  }
}
