package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job definition gives a program besides its jar reaches the driver and the tasks. */
@ExtendWith(Sandbox.Shared.class)
class SubmitFlagsIT {
  private static final String PROBES = "com.example.Probes";

  private final Sandbox sandbox;
  @TempDir Path folder;
  private final List<String> flags = new ArrayList<>();

  /** Each question, with the answer that is due everywhere. */
  private final Map<String, String> answers = new LinkedHashMap<>();

  SubmitFlagsIT(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @BeforeEach
  void prepareWhatNeedsNoCluster() throws Exception {
    Path tree = Files.createDirectories(folder.resolve("tree/inner"));
    Files.writeString(tree.resolve("leaf"), "leaf");
    Run.of("tar", "-czf", folder + "/my tree.tgz", "-C", folder + "/tree", "inner").exitsWith(0);
    Path published = Files.createDirectories(folder.resolve("repository/t/lib/1"));
    zip(published.resolve("lib-1.jar"), "package.txt");
    Files.writeString(
        published.resolve("lib-1.pom"),
        "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>lib</artifactId><version>1</version></project>");
    String extra =
        zip(Files.createDirectory(folder.resolve("extra")).resolve("e.jar"), "extra.txt")
                .getParent()
            + "/*";
    zip(folder.resolve("node.jar"), "node.txt");
    Files.writeString(folder.resolve("a $é.txt"), "renamed");
    Files.writeString(folder.resolve("glob 1.conf"), "globbed");
    Files.writeString(folder.resolve("added.txt"), "added");

    flags.addAll(
        List.of(
            "--class",
            PROBES,
            "--num-executors=1",
            "--packages",
            "t:lib:1",
            "--repositories",
            folder.resolve("repository").toUri().toString(),
            "--driver-class-path",
            extra));
    set("spark.executor.extraClassPath", extra);
    set("spark.jars.ivy", folder + "/cache");
    set("spindle.packages.defaultRepositories", "");
    set("spark.files", "%1$s/a $é.txt#conf,%1$s/*.conf,%1$s/tree".formatted(folder));
    set("spark.archives", folder + "/my tree.tgz#unpacked");
    set("spark.jars", "local:" + folder + "/node.jar");
    answers.putAll(
        Map.of(
            "file:conf",
            "renamed",
            "file:glob 1.conf",
            "globbed",
            "file:tree/inner/leaf",
            "leaf",
            "file:unpacked/inner/leaf",
            "leaf",
            "file:added.txt",
            "added",
            "resource:package.txt",
            "zipped",
            "resource:extra.txt",
            "zipped",
            "resource:node.txt",
            "zipped"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "local-cluster[1,1,512]"})
  void onThisMachine(String master) throws Exception {
    List<String> command = new ArrayList<>(List.of(Run.SUBMIT, "--master", master));
    command.addAll(words(Run.PROGRAMS));
    Run run = new Run(Map.of(), command).exitsWith(0);

    checkAnswers(run.stdout());
    assertThat(run.stderr()).doesNotContain("Warning");
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void onYarn(String mode) throws Exception {
    String remote = "/flags-" + mode;
    upload(Path.of(Run.PROGRAMS), remote + "/app.jar");
    upload(zip(folder.resolve("r.jar"), "remote.txt"), remote + "/my lib/r $1.jar");
    upload(zip(folder.resolve("r.zip"), "z"), remote + "/r.zip");
    upload(Files.writeString(folder.resolve("r.txt"), "remote"), remote + "/r.txt");
    set("spark.yarn.dist.jars", "hdfs://" + remote + "/my lib/*.jar");
    set("spark.yarn.dist.files", "hdfs://" + remote + "/r.txt");
    set("spark.yarn.dist.archives", "hdfs://" + remote + "/r.zip," + jdkArchive() + "#jdk");
    answers.putAll(
        Map.of("resource:remote.txt", "zipped", "file:r.txt", "remote", "file:r.zip/z", "zipped"));
    set("spark.executorEnv.JAVA_HOME", "./jdk");
    set("spark.yarn.appMasterEnv.JAVA_HOME", "./jdk");
    set("spark.executor.defaultJavaOptions", "-Did={{APP_ID}}/{{EXECUTOR_ID}}");
    set("spark.executor.extraLibraryPath", "/native");
    flags.addAll(List.of("--driver-library-path", "/native"));
    set("spark.yarn.tags", "nightly,etl");
    set("spark.yarn.applicationType", "REPORT");
    List<String> words = words("hdfs://" + remote + "/app.jar");
    words.addAll(
        List.of(
            "here:conf",
            "here:added.txt",
            "resource:r.txt",
            "property:id",
            "env:SHIPPED",
            "env:LD_LIBRARY_PATH"));

    Run run = sandbox.submit(mode, words.toArray(String[]::new)).exitsWith(0);
    String output = sandbox.driverOutput(mode, run, "stdout");
    checkAnswers(output);
    assertThat(output)
        .contains(
            "task here:conf=renamed",
            "task here:added.txt=added",
            "task resource:r.txt=remote",
            "task property:id=" + sandbox.id(run) + "/1",
            "task env:SHIPPED=yes",
            "task env:LD_LIBRARY_PATH=/native",
            "driver env:LD_LIBRARY_PATH=/native");
    ApplicationReport report = sandbox.report(run);
    assertThat(report.getApplicationTags()).contains("nightly", "etl");
    assertThat(report.getApplicationType()).isEqualTo("REPORT");
    if (mode.equals("cluster")) {
      assertThat(output).contains("driver here:conf=renamed", "driver env:SHIPPED=yes");
      Await.until(
          "the logs are gathered",
          () -> sandbox.report(run).getLogAggregationStatus() == LogAggregationStatus.SUCCEEDED);
      assertThat(sandbox.run(Run.SPINDLE, "logs", sandbox.id(run).toString()).exitsWith(0).stdout())
          .contains("driver here:conf=renamed", "_01_000002");
    }
  }

  /** A JDK whose java marks its process, and is otherwise this one. */
  private Path jdkArchive() throws Exception {
    Path java = Files.createDirectories(folder.resolve("jdk/bin")).resolve("java");
    Files.writeString(
        java,
        "#!/bin/sh\nSHIPPED=yes exec '%s/bin/java' \"$@\"\n"
            .formatted(System.getProperty("java.home")));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    Run.of("tar", "-cf", folder + "/jdk.tar", "-C", folder + "/jdk", "bin").exitsWith(0);
    return folder.resolve("jdk.tar");
  }

  private void set(String key, String value) {
    flags.addAll(List.of("--conf", key + "=" + value));
  }

  private List<String> words(String jar) {
    List<String> words = new ArrayList<>(flags);
    words.addAll(List.of(jar, "add:" + folder.resolve("added.txt")));
    words.addAll(answers.keySet());
    return words;
  }

  private void checkAnswers(String output) {
    answers.forEach(
        (question, answer) ->
            assertThat(output.lines())
                .contains("driver " + question + "=" + answer, "task " + question + "=" + answer));
  }

  private void upload(Path file, String remote) throws IOException {
    try (OutputStream output = sandbox.hdfs.create(Sandbox.path(remote))) {
      Files.copy(file, output);
    }
  }

  private static Path zip(Path file, String entry) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write("zipped".getBytes(StandardCharsets.UTF_8));
    }
    return file;
  }
}
