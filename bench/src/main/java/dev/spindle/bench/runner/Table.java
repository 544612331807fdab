package dev.spindle.bench.runner;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The times and answers so far, as a Markdown table that is printed row by row. */
final class Table {
  /** One run of one job. */
  record Result(String job, Engine engine, double seconds, String answer) {}

  private final List<Engine> engines;
  private final Map<String, Double> ratios = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  Table(List<Engine> engines) {
    this.engines = engines;
    System.out.println(
        "| Job | "
            + engines.stream().map(engine -> engine.title + ", s | ").collect(Collectors.joining())
            + "Ratio |");
    System.out.println("|---".repeat(engines.size() + 2) + "|");
  }

  /** Each engine's median counts, and of Spark's the better. */
  void add(String job, List<Result> all) {
    List<Result> results = all.stream().filter(result -> result.job().equals(job)).toList();
    StringBuilder row = new StringBuilder("| `" + job + "` | ");
    double spark = Double.POSITIVE_INFINITY;
    double spindle = Double.NaN;
    for (Engine engine : engines) {
      double[] times =
          results.stream()
              .filter(result -> result.engine() == engine)
              .mapToDouble(Result::seconds)
              .sorted()
              .toArray();
      double median = (times[times.length / 2] + times[(times.length - 1) / 2]) / 2;
      row.append(format(median)).append(" | ");
      if (engine == Engine.SPINDLE) {
        spindle = median;
      } else {
        spark = Math.min(spark, median);
      }
    }
    if (results.stream().map(Result::answer).distinct().count() > 1) {
      fault(job, "the answers differ: " + results);
    } else if (Double.isFinite(spark / spindle)) {
      ratios.put(job, spark / spindle);
    }
    System.out.println(row + (ratios.containsKey(job) ? format(spark / spindle) : "-") + " |");
  }

  void fault(String job, String what) {
    faults.add(job);
    System.err.println(job + ": " + what);
  }

  /** Returns whether every job ran and agreed. */
  boolean finish() {
    ratios.entrySet().stream()
        .min(Map.Entry.comparingByValue())
        .ifPresent(
            worst ->
                System.out.printf(
                    "%nGeometric mean %s; worst %s, %s.%n",
                    format(
                        Math.exp(
                            ratios.values().stream()
                                .mapToDouble(Math::log)
                                .average()
                                .orElseThrow())),
                    worst.getKey(),
                    format(worst.getValue())));
    if (!faults.isEmpty()) {
      System.out.println("Failed or disagreed: " + String.join(", ", faults));
    }
    return faults.isEmpty();
  }

  private static String format(double number) {
    return String.format(Locale.ROOT, "%.2f", number);
  }
}
