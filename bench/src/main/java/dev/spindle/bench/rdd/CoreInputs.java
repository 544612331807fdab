package dev.spindle.bench.rdd;

import dev.spindle.bench.job.Dice;
import dev.spindle.bench.job.Job;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text files that the core jobs read. */
final class CoreInputs {
  static final Job.Input TEXT =
      new Job.Input(
          "text",
          run -> {
            int words = run.scaled(1_000_000);
            run.writeLines(
                "text", run.scaled(6_000_000), dice -> repeat(10, () -> word(dice.skewed(words))));
          });

  static final Job.Input TABLES =
      new Job.Input(
          "tables",
          run -> {
            int customers = run.scaled(1_500_000);
            run.writeLines("records", run.scaled(10_000_000), dice -> dice.letters(99));
            run.writeLines(
                "customers",
                customers,
                dice -> dice.number() + "," + dice.letters(12) + "," + dice.below(25));
            run.writeLines(
                "orders",
                run.scaled(15_000_000),
                dice ->
                    dice.number()
                        + ","
                        + dice.below(customers)
                        + ","
                        + dice.below(100_000)
                        + ","
                        + dice.letters(8));
          });

  static final Job.Input LINKS =
      new Job.Input(
          "links",
          run -> {
            int pages = run.scaled(500_000);
            run.writeLines(
                "links",
                run.scaled(5_000_000),
                dice -> dice.below(pages) + " " + dice.skewed(pages));
          });

  static final Job.Input POINTS =
      new Job.Input(
          "points",
          run ->
              run.writeLines(
                  "points",
                  run.scaled(3_000_000),
                  dice -> {
                    int centre = dice.below(8);
                    return IntStream.range(3, 13)
                        .mapToObj(
                            axis -> String.valueOf(centre * axis % 11 * 100 + dice.below(150)))
                        .collect(Collectors.joining(" "));
                  }));

  private CoreInputs() {}

  private static String word(int rank) {
    Dice dice = new Dice(0, rank);
    return dice.letters(3 + dice.below(8));
  }

  private static String repeat(int count, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(Collectors.joining(" "));
  }
}
