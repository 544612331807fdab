package dev.spindle.sandbox.chaos;

import dev.spindle.sandbox.MiniCluster;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One application, with the faults that its seed draws, and the checks that follow. */
final class ChaosRun {
  static final Duration NETWORK_TIMEOUT = Duration.ofSeconds(6);

  private static final Duration HANG_TIME = Duration.ofMinutes(4);
  private static final Duration CLEAN_UP_TIME = Duration.ofSeconds(45);
  private static final long POLL_MILLIS = 20;
  private static final long CLEAN_UP_POLL_MILLIS = 400;
  private static final int LONGEST_DELAY_MILLIS = 150;
  private static final Pattern SUBMITTED = Pattern.compile("Submitted application (\\S+)");
  private static final Pattern STATED_FAILURE =
      Pattern.compile("(?m)^(Error: |application_\\S+ failed\\. ).+");

  /** The JVMs are many and brief, so start-up is all that costs. */
  private static final String BRIEF_JVM =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UseTransparentHugePages";

  private final MiniCluster cluster;
  private final Path home;
  private final long seed;
  private final Path folder;
  private final Random random;
  private final List<Fault> faults;
  private final String mode;
  private final String option;
  private final long startNanos = System.nanoTime();

  /** {@code home} is the distribution, and {@code folder} is for this run alone. */
  ChaosRun(MiniCluster cluster, Path home, long seed, Path folder) {
    this.cluster = cluster;
    this.home = home;
    this.seed = seed;
    this.folder = folder;
    // Random's first numbers are nearly the same for neighbouring seeds.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.faults = Fault.draw(random);
    this.mode = random.nextBoolean() ? "client" : "cluster";
    List<String> options =
        List.of(
            "spark.scheduler.mode=FIFO",
            "spark.speculation=true",
            "spark.dynamicAllocation.enabled=true",
            "spark.executor.cores=2");
    this.option = options.get(random.nextInt(options.size()));
  }

  Outcome run() throws IOException, InterruptedException {
    Rows rows = new Rows(cluster.hdfs(), dataFolder(), random);
    rows.writeInput();
    Files.createDirectories(folder.resolve("local"));
    for (Fault fault : faults) {
      Files.createFile(hold(fault));
    }
    Process submit = submit();
    List<Fault> landed = inject(submit);
    List<String> problems = new ArrayList<>();
    Optional<String> failure = Optional.empty();
    if (!submit.waitFor(timeLeft().toMillis(), TimeUnit.MILLISECONDS)) {
      problems.add("hung");
      submit.destroyForcibly().waitFor();
      target().ifPresent(hung -> hung.containers("").forEach(ProcessHandle::destroyForcibly));
    } else if (submit.exitValue() != 0) {
      failure = STATED_FAILURE.matcher(log()).results().map(MatchResult::group).findFirst();
      if (failure.isEmpty()) {
        problems.add("gave no reason for exit status " + submit.exitValue());
      }
    }
    Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
    problems.addAll(awaitCleanUp());
    problems.addAll(rows.problems(submit.exitValue() == 0));
    return new Outcome(seed, mode + ", " + option, landed, time, failure, problems);
  }

  /** Empty if it was never submitted. */
  Optional<Target> target() throws IOException {
    Matcher submitted = SUBMITTED.matcher(log());
    return submitted.find()
        ? Optional.of(new Target(cluster, submitted.group(1)))
        : Optional.empty();
  }

  private String dataFolder() {
    return "/chaos/" + seed;
  }

  private Process submit() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(home.resolve("bin/yarn-submit").toString());
    command.add("--deploy-mode=" + mode);
    Stream.of(
            option,
            "spark.executor.instances=2",
            "spark.dynamicAllocation.maxExecutors=3",
            "spark.dynamicAllocation.executorIdleTimeout=2s",
            "spark.speculation.quantile=0.5",
            "spark.executor.memory=512m",
            "spark.driver.memory=512m",
            "spark.executor.extraJavaOptions=" + BRIEF_JVM,
            "spark.driver.extraJavaOptions=" + BRIEF_JVM,
            "spark.yarn.am.extraJavaOptions=" + BRIEF_JVM,
            "spark.executor.heartbeatInterval=1s",
            "spark.network.timeout=" + NETWORK_TIMEOUT.toSeconds() + "s",
            "spindle.executor.startTimeout=40s",
            "spark.hadoop.yarn.resourcemanager.connect.retry-interval.ms=500",
            "spark.local.dir=" + folder.resolve("local"))
        .forEach(setting -> command.add("--conf=" + setting));
    command.add("--class=dev.spindle.chaos.ChaosJob");
    command.add(home.resolve("sandbox/spindle-chaos-job.jar").toString());
    command.add(dataFolder());
    command.add(folder.toString());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(logFile().toFile());
    builder.environment().put("HADOOP_CONF_DIR", cluster.clientSettings().toString());
    builder.environment().remove("YARN_CONF_DIR");
    // The site's own defaults, such as its queue, would not suit the sandbox.
    builder.environment().put("SPINDLE_CONF_DIR", folder.toString());
    return builder.start();
  }

  /** Each fault's task waits for it, so that none comes before or after the job. */
  private List<Fault> inject(Process submit) throws IOException, InterruptedException {
    List<Fault> waiting = new ArrayList<>(faults);
    List<Fault> landed = new ArrayList<>();
    while (!waiting.isEmpty() && submit.isAlive() && !timeLeft().isNegative()) {
      Thread.sleep(POLL_MILLIS);
      for (Fault fault : List.copyOf(waiting)) {
        OptionalLong process = processOf(fault);
        Optional<Target> target = process.isPresent() ? target() : Optional.empty();
        if (target.isPresent()) {
          waiting.remove(fault);
          if (strike(fault, target.get(), process.getAsLong())) {
            landed.add(fault);
          }
        }
      }
    }
    return landed;
  }

  private boolean strike(Fault fault, Target target, long process)
      throws IOException, InterruptedException {
    // Some come just after the task goes on, to hit what lies between tasks, such as a commit.
    if (Math.floorMod(fault.seed(), 3) == 0) {
      Files.delete(hold(fault));
      Thread.sleep(Math.floorMod(fault.seed() / 3, LONGEST_DELAY_MILLIS));
    }
    boolean struck = new Saboteur(target, fault).strike(process);
    boolean landed = struck && !Files.exists(folder.resolve("finished"));
    Files.deleteIfExists(hold(fault));
    return landed;
  }

  /** The process that last began the fault's task, if any has. */
  private OptionalLong processOf(Fault fault) throws IOException {
    Path tasks = folder.resolve("tasks");
    String prefix = fault.task() + " ";
    return (Files.exists(tasks) ? Files.readAllLines(tasks) : List.<String>of())
        .stream()
            .filter(line -> line.startsWith(prefix))
            .mapToLong(line -> Long.parseLong(line.substring(prefix.length())))
            .reduce((earlier, later) -> later);
  }

  private List<String> awaitCleanUp() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + CLEAN_UP_TIME.toNanos();
    List<String> left = leftovers();
    while (!left.isEmpty() && System.nanoTime() - deadline < 0) {
      Thread.sleep(CLEAN_UP_POLL_MILLIS);
      left = leftovers();
    }
    return left;
  }

  private List<String> leftovers() throws IOException {
    List<String> left = new ArrayList<>();
    Target.children(folder.resolve("local")).forEach(path -> left.add("left " + path));
    Optional<Target> target = target();
    if (target.isPresent()) {
      target.get().localFolders().forEach(path -> left.add("left " + path));
      String staging = ".spindle/staging/" + target.get().applicationId();
      if (cluster.hdfs().exists(new org.apache.hadoop.fs.Path(staging))) {
        left.add("left " + staging);
      }
      if (target.get().hasProcess()) {
        left.add("left a process");
      }
    }
    return left;
  }

  private Duration timeLeft() {
    return HANG_TIME.minusNanos(System.nanoTime() - startNanos);
  }

  private Path hold(Fault fault) {
    return folder.resolve("hold-" + fault.task());
  }

  private Path logFile() {
    return folder.resolve("yarn-submit.log");
  }

  /** It may end in half a character while it is being written. */
  private String log() throws IOException {
    return new String(Files.readAllBytes(logFile()), StandardCharsets.UTF_8);
  }
}
