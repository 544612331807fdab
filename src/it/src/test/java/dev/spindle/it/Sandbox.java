package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The one {@code spindle sandbox} that all tests share. */
final class Sandbox {
  /** A node has room for an ApplicationMaster and one executor, but never for two executors. */
  private static final String NODE_MEGABYTES = "2048";

  private static final List<String> SIZES =
      List.of("--executor-memory", "768m", "--driver-memory", "512m");

  /** Hands the sandbox to tests, and checks after each that it left nothing behind. */
  static final class Shared implements ParameterResolver, AfterEachCallback {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Sandbox.class;
    }

    @Override
    public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return sandbox(context);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
      sandbox(context).checkNothingIsLeft(context.getExecutionException().isPresent());
    }

    private static Sandbox sandbox(ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .computeIfAbsent(Lease.class, key -> Lease.start(), Lease.class)
          .sandbox();
    }
  }

  private record Lease(Sandbox sandbox) implements AutoCloseable {
    static Lease start() {
      try {
        return new Lease(new Sandbox());
      } catch (Exception e) {
        throw new IllegalStateException("The sandbox did not start.", e);
      }
    }

    @Override
    public void close() throws IOException {
      sandbox.yarn.close();
      sandbox.hdfs.close();
      sandbox.daemons.process().getOutputStream().close();
      sandbox.daemons.process().onExit().join();
    }
  }

  private final Run daemons;
  private final Path settingsFolder;
  private final List<Run> runs = new ArrayList<>();
  final FileSystem hdfs;
  final YarnClient yarn = YarnClient.createYarnClient();

  private Sandbox() throws Exception {
    // It lasts until its input closes, so it ends even if this JVM is killed.
    daemons =
        Run.of(
            Run.SPINDLE,
            "sandbox",
            "--node-memory",
            NODE_MEGABYTES,
            "sh",
            "-c",
            "echo \"$HADOOP_CONF_DIR\"; exec cat");
    Await.until(
        "the sandbox is up", () -> daemons.stdout().endsWith("\n") || !daemons.process().isAlive());
    assertThat(daemons.stdout()).as(daemons.stderr()).isNotEmpty();
    settingsFolder = Path.of(daemons.stdout().strip());
    Configuration configuration = new YarnConfiguration();
    for (String file : List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml")) {
      configuration.addResource(settingsFolder.resolve(file).toUri().toURL());
    }
    hdfs = FileSystem.newInstance(configuration);
    yarn.init(configuration);
    yarn.start();
  }

  Run submit(String mode, String... words) throws IOException {
    List<String> command = new ArrayList<>(List.of(Run.SUBMIT, "--deploy-mode", mode));
    command.addAll(SIZES);
    command.addAll(List.of(words));
    return run(command.toArray(String[]::new));
  }

  Run run(String... command) throws IOException {
    Run run = new Run(Map.of("HADOOP_CONF_DIR", settingsFolder.toString()), List.of(command));
    runs.add(run);
    return run;
  }

  Path settingsFolder() {
    return settingsFolder;
  }

  ApplicationId id(Run run) throws IOException {
    return run.applicationId();
  }

  ApplicationReport report(Run run) throws Exception {
    return yarn.getApplicationReport(id(run));
  }

  FinalApplicationStatus finalStatus(Run run) throws Exception {
    return report(run).getFinalApplicationStatus();
  }

  /** Returns the driver's stdout or stderr, wherever it ran. */
  String driverOutput(String mode, Run run, String stream) throws IOException {
    if (mode.equals("client")) {
      return stream.equals("stdout") ? run.stdout() : run.stderr();
    }
    String container = id(run).toString().replace("application", "container") + "_01_000001";
    return containerOutput(run, container, stream);
  }

  String containerOutput(Run run, String container, String stream) throws IOException {
    try (Stream<Path> nodeFolders = Files.walk(settingsFolder.resolveSibling("yarn"), 3)) {
      Path relative = Path.of(id(run).toString(), container, stream);
      return Files.readString(
          nodeFolders
              .map(folder -> folder.resolve(relative))
              .filter(Files::exists)
              .findFirst()
              .orElseThrow());
    }
  }

  /** Returns the JVMs in containers whose main class has this simple name. */
  List<ProcessHandle> containers(String mainClass) {
    return daemons
        .process()
        .descendants()
        .filter(process -> process.info().command().orElse("").endsWith("java"))
        .filter(process -> process.info().commandLine().orElse("").contains(mainClass))
        .toList();
  }

  static org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(name);
  }

  void write(String file, List<String> lines) throws IOException {
    try (OutputStream output = hdfs.create(path(file))) {
      output.write((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  /** Returns the lines of an output folder's parts, in order. */
  List<String> readParts(String folder) throws IOException {
    assertThat(list(folder)).contains("_SUCCESS").doesNotContain("_temporary");
    List<String> lines = new ArrayList<>();
    for (FileStatus part : hdfs.globStatus(path(folder + "/part-*"))) {
      try (InputStream input = hdfs.open(part.getPath())) {
        new String(input.readAllBytes(), StandardCharsets.UTF_8).lines().forEach(lines::add);
      }
    }
    return lines;
  }

  /** Returns the names in a folder, or none if it does not exist. */
  List<String> list(String folder) throws IOException {
    return Arrays.stream(hdfs.globStatus(path(folder + "/*")))
        .map(file -> file.getPath().getName())
        .toList();
  }

  private void checkNothingIsLeft(boolean testFailed) throws Exception {
    runs.forEach(Run::close);
    runs.clear();
    if (testFailed) { // Spare the next test.
      for (ApplicationReport application : yarn.getApplications()) {
        yarn.killApplication(application.getApplicationId());
      }
      hdfs.delete(path(".spindle/staging"), true);
    }
    Await.until("no container is left", () -> containers("dev.spindle").isEmpty());
    assertThat(list(".spindle/staging")).as("staging folders").isEmpty();
    assertThat(yarn.getApplications())
        .extracting(ApplicationReport::getFinalApplicationStatus)
        .doesNotContain(FinalApplicationStatus.UNDEFINED);
  }
}
