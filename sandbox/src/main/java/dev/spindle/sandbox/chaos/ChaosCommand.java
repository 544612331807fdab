package dev.spindle.sandbox.chaos;

import dev.spindle.sandbox.MiniCluster;
import dev.spindle.sandbox.SandboxProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Exits with 1 if any run gave a wrong answer, hung or left something behind. */
@Command(
    name = "spindle chaos",
    description = {
      "Starts a sandbox and runs jobs on it while it kills and freezes executors, stops nodes,",
      "kills ApplicationMasters, damages shuffle files and restarts the ResourceManager."
    })
public final class ChaosCommand implements Callable<Integer> {
  /** An ApplicationMaster and three executors, all of which one node must be able to take. */
  private static final int NODE_MEGABYTES_PER_RUN = 4096;

  private static final Map<String, String> DAEMON_SETTINGS =
      Map.of(
          YarnConfiguration.RECOVERY_ENABLED, "true",
          YarnConfiguration.FS_RM_STATE_STORE_URI, "/yarn-state",
          YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, "2000",
          YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, "500",
          // Only this tells it of an ApplicationMaster whose node stopped during its restart.
          YarnConfiguration.RM_AM_EXPIRY_INTERVAL_MS, "30000",
          YarnConfiguration.RM_AM_MAX_ATTEMPTS, "3");

  @Option(names = "--runs", description = "How many seeds to run (default: ${DEFAULT-VALUE}).")
  private int runs = 10;

  @Option(names = "--seed", description = "The first seed (default: ${DEFAULT-VALUE}).")
  private long firstSeed = 1;

  @Option(names = "--parallel", description = "Runs at a time (default: ${DEFAULT-VALUE}).")
  private int parallel = 3;

  @Option(
      names = "--logs",
      paramLabel = "FOLDER",
      description =
          "Where to keep the logs of runs that did not succeed (default: ${DEFAULT-VALUE}).")
  private Path logs = Path.of("chaos-logs");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    SandboxProcess.run(new ChaosCommand(), args);
  }

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    if (runs < 1 || parallel < 1) {
      SandboxProcess.STDERR.println("Error: --runs and --parallel must be at least 1.");
      return 2;
    }
    Path sandbox = SandboxProcess.claimFolder();
    MiniCluster cluster =
        MiniCluster.start(sandbox, parallel * NODE_MEGABYTES_PER_RUN, DAEMON_SETTINGS);
    List<Callable<Outcome>> seeds =
        LongStream.range(firstSeed, firstSeed + runs)
            .<Callable<Outcome>>mapToObj(seed -> () -> run(cluster, sandbox, seed))
            .toList();
    List<Outcome> outcomes = new ArrayList<>();
    for (Future<Outcome> outcome : Executors.newFixedThreadPool(parallel).invokeAll(seeds)) {
      outcomes.add(outcome.get());
    }
    return summarize(outcomes) ? 0 : 1;
  }

  private Outcome run(MiniCluster cluster, Path sandbox, long seed)
      throws IOException, InterruptedException {
    Path folder = sandbox.resolve("runs/" + seed);
    ChaosRun run = new ChaosRun(cluster, Path.of(System.getProperty("spindle.home")), seed, folder);
    Outcome outcome = run.run();
    SandboxProcess.STDOUT.println(outcome);
    if (outcome.failure().isPresent() || !outcome.problems().isEmpty()) {
      Path kept = logs.resolve("seed-" + seed);
      copy(folder, kept);
      copy(sandbox.resolve("daemons.log"), logs.resolve("daemons.log"));
      Optional<Target> target = run.target();
      if (target.isPresent()) {
        for (Path node : Target.children(sandbox.resolve("yarn")).toList()) {
          copy(node.resolve("logs").resolve(target.get().applicationId()), kept);
        }
      }
    }
    return outcome;
  }

  private synchronized void copy(Path from, Path to) throws IOException {
    for (Path file : Target.filesUnder(from).filter(Files::isRegularFile).toList()) {
      Path copy = to.resolve(from.relativize(file)).toAbsolutePath();
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private boolean summarize(List<Outcome> outcomes) {
    for (Fault.Kind kind : Fault.Kind.values()) {
      long landed =
          outcomes.stream()
              .flatMap(outcome -> outcome.landed().stream())
              .filter(fault -> fault.kind() == kind)
              .count();
      SandboxProcess.STDOUT.println("landed %s: %d".formatted(kind, landed));
    }
    List<Outcome> sound =
        outcomes.stream().filter(outcome -> outcome.problems().isEmpty()).toList();
    long failed = sound.stream().filter(outcome -> outcome.failure().isPresent()).count();
    SandboxProcess.STDOUT.println(
        "%d runs: %d succeeded, %d failed cleanly, %d broken"
            .formatted(
                outcomes.size(), sound.size() - failed, failed, outcomes.size() - sound.size()));
    return sound.size() == outcomes.size();
  }
}
