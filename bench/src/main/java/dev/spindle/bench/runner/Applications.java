package dev.spindle.bench.runner;

import dev.spindle.bench.job.Job;
import dev.spindle.bench.rdd.CoreJobs;
import dev.spindle.bench.suite.Main;
import dev.spindle.bench.suite.Suite;
import dev.spindle.core.common.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Submits the jobs to either engine, with the same cores, memory and input. */
final class Applications {
  private static final String JVM_TUNING =
      "-XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:InitialRAMPercentage=100";

  private static final List<String> TUNING =
      List.of(
          "--conf", "spark.serializer=org.apache.spark.serializer.KryoSerializer",
          "--conf", "spark.driver.extraJavaOptions=" + JVM_TUNING,
          "--conf", "spark.executor.extraJavaOptions=" + JVM_TUNING);

  private final Options options;
  private final Path project;
  private final Spark spark;
  private final Path tpch;
  private final Path jar;
  private final FileSystem files;
  private final org.apache.hadoop.fs.Path folder;

  Applications(Options options, Path project) throws IOException, InterruptedException {
    this.options = options;
    this.project = project;
    this.spark = new Spark(project, Files.createDirectories(options.cache));
    this.tpch = project.resolve("bench/target/tpch.jar");
    this.jar = spark.buildJobs(tpch);
    Configuration hadoop = new Configuration();
    this.files =
        options.onYarn() ? FileSystem.get(hadoop) : FileSystem.getLocal(hadoop).getRawFileSystem();
    this.folder =
        files.makeQualified(
            new org.apache.hadoop.fs.Path(
                options.onYarn() ? "spindle-bench" : options.cache.toAbsolutePath().toString()));
  }

  /** Has Spark write a job's input, unless it is there, and returns its folder. */
  String prepare(Job job) throws IOException, InterruptedException {
    String name = job.input().map(input -> input.name() + "-" + options.scale).orElse("none");
    Path local = options.cache.resolve(name).toAbsolutePath();
    if (job.input().isPresent() && !Files.exists(local)) {
      Path unfinished = local.resolveSibling("unfinished");
      Folders.deleteRecursively(unfinished);
      spark.submit(
          arguments(
              List.of("--master", "local[*]", "--driver-memory", "4g"),
              "prepare",
              List.of(job),
              unfinished.toUri().toString()));
      Files.move(unfinished, local);
    }
    org.apache.hadoop.fs.Path input = folder.suffix("/" + name);
    if (job.input().isPresent() && !files.exists(input)) {
      files.copyFromLocalFile(new org.apache.hadoop.fs.Path(local.toUri()), input);
    }
    return input.toString();
  }

  /** Runs some jobs in one application. */
  List<Table.Result> run(Engine engine, List<Job> jobs, String input)
      throws IOException, InterruptedException {
    files.delete(folder.suffix("/out"), true);
    List<String> arguments =
        arguments(flags(engine), options.driverIsRemote() ? "save" : "print", jobs, input);
    long start = System.nanoTime();
    String output = engine == Engine.SPINDLE ? submitToSpindle(arguments) : spark.submit(arguments);
    double wallSeconds = (System.nanoTime() - start) / 1e9;
    if (options.driverIsRemote()) {
      try (InputStream saved = files.open(folder.suffix("/out.results"))) {
        output = new String(saved.readAllBytes(), StandardCharsets.UTF_8);
      }
    }
    return output
        .lines()
        .map(line -> line.split(" ", 4))
        .filter(words -> words[0].equals(Main.RESULT))
        .map(
            words ->
                new Table.Result(
                    words[1],
                    engine,
                    words[1].equals(CoreJobs.HELLO) ? wallSeconds : Double.parseDouble(words[2]),
                    words[3]))
        .toList();
  }

  private String submitToSpindle(List<String> arguments) throws IOException, InterruptedException {
    String command = project.resolve("dist/target/spindle/bin/yarn-submit").toString();
    return Commands.run(
        Stream.concat(Stream.of(command), arguments.stream()).toList(),
        Map.of(),
        options.cache.resolve("last.log"));
  }

  private List<String> flags(Engine engine) {
    List<String> flags =
        new ArrayList<>(List.of("--master", options.master, "--deploy-mode", options.deployMode));
    if (options.onYarn()) {
      flags.addAll(
          List.of(
              "--num-executors",
              "2",
              "--executor-cores",
              "1",
              "--executor-memory",
              512 * options.memoryGb + "m"));
    } else {
      flags.addAll(List.of("--driver-memory", options.memoryGb + "g"));
    }
    if (options.onYarn() && engine != Engine.SPINDLE) {
      // Spark's best case: its jars are on the nodes already.
      flags.addAll(List.of("--conf", "spark.yarn.jars=local:" + spark.jars()));
      // Without this room, nodes that check virtual memory kill its containers.
      for (String process : List.of("yarn.am", "driver", "executor")) {
        flags.addAll(List.of("--conf", "spark." + process + ".memoryOverhead=1536m"));
      }
    }
    if (engine == Engine.TUNED) {
      flags.addAll(TUNING);
    }
    options.settings.forEach(setting -> flags.addAll(List.of("--conf", setting)));
    return flags;
  }

  private List<String> arguments(List<String> flags, String action, List<Job> jobs, String input) {
    List<String> arguments = new ArrayList<>(flags);
    if (options.suite == Suite.TPCH) {
      arguments.addAll(List.of("--jars", tpch.toString()));
    }
    arguments.addAll(
        List.of(
            "--class",
            Main.class.getName(),
            jar.toString(),
            action,
            options.suite.name(),
            jobs.stream().map(Job::name).collect(Collectors.joining(",")),
            input,
            folder + "/out",
            String.valueOf(options.scale)));
    return arguments;
  }
}
