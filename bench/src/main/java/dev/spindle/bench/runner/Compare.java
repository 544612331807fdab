package dev.spindle.bench.runner;

import dev.spindle.bench.job.Job;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** The {@code bench/compare} command. */
@CommandLine.Command(
    name = "bench/compare",
    mixinStandardHelpOptions = true,
    description =
        "Runs one jar, compiled against Spark, on Spark and on Spindle in turn. Spark runs as shipped and tuned, and its better time counts. The answers must agree.")
public final class Compare implements Callable<Integer> {
  @CommandLine.Mixin private final Options options = new Options();

  private Compare() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Compare()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> known = options.suite.jobs().stream().map(Job::name).toList();
    if (!known.containsAll(options.jobs)) {
      System.err.println("The suite's jobs are: " + String.join(" ", known));
      return CommandLine.ExitCode.USAGE;
    }
    List<Job> jobs =
        options.suite.jobs().stream()
            .filter(job -> options.jobs.isEmpty() || options.jobs.contains(job.name()))
            .toList();
    Applications applications =
        new Applications(options, Path.of(System.getProperty("bench.root")));
    Table table = new Table(options.engines);
    for (List<Job> together :
        options.suite.sharesApplication() ? List.of(jobs) : jobs.stream().map(List::of).toList()) {
      try {
        List<Table.Result> results = measure(together, applications);
        together.forEach(job -> table.add(job.name(), results));
      } catch (SpindleException e) {
        table.fault(together.get(0).name(), e.toString());
      }
    }
    return table.finish() ? 0 : 1;
  }

  private List<Table.Result> measure(List<Job> jobs, Applications applications)
      throws IOException, InterruptedException {
    String input = applications.prepare(jobs.get(0));
    List<Table.Result> results = new ArrayList<>();
    for (int run = 0; run < options.runs; run++) {
      for (Engine engine : options.engines) {
        results.addAll(applications.run(engine, jobs, input));
      }
    }
    return results;
  }
}
