package dev.spindle.bench.runner;

import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Apache Spark, fetched by Maven when it is first needed. */
final class Spark {
  private final Path project;
  private final Path home;
  private final Path log;

  Spark(Path project, Path cache) throws IOException, InterruptedException {
    this.project = project;
    this.home = cache.resolve("spark");
    this.log = cache.resolve("last.log");
    if (!Files.exists(home.resolve("RELEASE"))) {
      Path definition = project.resolve("bench/spark");
      Files.copy(
          definition.resolve("log4j2.properties"),
          Files.createDirectories(home.resolve("conf")).resolve("log4j2.properties"),
          StandardCopyOption.REPLACE_EXISTING);
      run(
          List.of(
              "mvn",
              "-B",
              "-q",
              "-f",
              definition.resolve("pom.xml").toString(),
              "dependency:copy-dependencies",
              "-DoutputDirectory=" + home.resolve("jars")));
      // Spark's launcher looks for its jars in this layout only if the file is there.
      Files.createFile(home.resolve("RELEASE"));
    }
  }

  String jars() {
    return home.resolve("jars") + "/*";
  }

  /** Compiles the jobs against Spark's own API, and returns their jar. */
  Path buildJobs(Path library) throws IOException, InterruptedException {
    Path classes = home.resolveSibling("classes");
    Path jar = home.resolveSibling("jobs.jar");
    Path sources = project.resolve("bench/src/main/java");
    Folders.deleteRecursively(classes);
    Path annotations = project.resolve("dist/target/spindle/lib/*");
    run(
        List.of(
            Commands.jdkTool("javac"),
            "--release",
            "17",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
            "-d",
            classes.toString(),
            "-cp",
            jars() + ":" + library + ":" + annotations,
            "-sourcepath",
            sources.toString(),
            sources.resolve("dev/spindle/bench/suite/Main.java").toString()));
    run(List.of(Commands.jdkTool("jar"), "cf", jar.toString(), "-C", classes.toString(), "."));
    return jar;
  }

  /**
   * Does what the spark-submit script does: its launcher gives the command, after a line of its
   * own.
   */
  String submit(List<String> arguments) throws IOException, InterruptedException {
    List<String> launcher =
        new ArrayList<>(
            List.of(
                Commands.jdkTool("java"),
                "-Xmx128m",
                "-cp",
                jars(),
                "org.apache.spark.launcher.Main",
                "org.apache.spark.deploy.SparkSubmit"));
    launcher.addAll(arguments);
    String answer = run(launcher);
    return run(List.of(answer.substring(answer.indexOf('\n') + 1).split("\0", 0)));
  }

  private String run(List<String> command) throws IOException, InterruptedException {
    return Commands.run(
        command,
        Map.of(
            "SPARK_HOME",
            home.toString(),
            "SPARK_SCALA_VERSION",
            "2.13",
            "SPARK_LOCAL_IP",
            "127.0.0.1"),
        log);
  }
}
