package dev.spindle.bench.runner;

import dev.spindle.bench.suite.Suite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the command line asks for. */
final class Options {
  @Parameters(index = "0", description = "core, breadth, etl, functions or tpch.")
  Suite suite = Suite.CORE;

  @Parameters(index = "1..*", paramLabel = "JOB", description = "By default, all of the suite.")
  List<String> jobs = new ArrayList<>();

  @Option(
      names = "--master",
      description = "local[2] by default. With yarn, HADOOP_CONF_DIR names the cluster.")
  String master = "local[2]";

  @Option(names = "--deploy-mode", description = "client, the default, or cluster.")
  String deployMode = "client";

  @Option(names = "--memory-gb", description = "The heap of both executors together; 4 by default.")
  int memoryGb = 4;

  @Option(names = "--scale", description = "Multiplies the size of the data; 1 by default.")
  double scale = 1;

  @Option(
      names = "--runs",
      description = "How often each job runs on each engine. The median counts.")
  int runs = 1;

  @Option(
      names = "--engines",
      split = ",",
      description = "Some of spark, tuned and spindle; by default all.")
  List<Engine> engines = List.of(Engine.values());

  @Option(names = "--conf", description = "A setting for all engines, as KEY=VALUE.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--cache",
      description =
          "The folder for Spark and the inputs; by default spindle-bench in the temporary folder.")
  Path cache = Path.of(System.getProperty("java.io.tmpdir"), "spindle-bench");

  boolean onYarn() {
    return master.equals("yarn");
  }

  boolean driverIsRemote() {
    return deployMode.equals("cluster");
  }
}
