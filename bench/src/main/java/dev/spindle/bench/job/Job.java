package dev.spindle.bench.job;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * An ordinary Spark program, to be timed.
 *
 * @param input the data set that it reads, if any
 */
public record Job(String name, Optional<Input> input, Body body) {
  /** Does the timed work. It returns how to get its answer, which is not timed. */
  public interface Body {
    Supplier<Object> run(Run run) throws Exception;
  }

  /** A data set, and how to write it to a run's input folder. */
  public record Input(String name, Consumer<Run> writer) {}

  /** A job whose result is its answer. */
  public static Job computing(String name, Function<Run, Object> work) {
    return new Job(
        name,
        Optional.empty(),
        run -> {
          Object answer = work.apply(run);
          return () -> answer;
        });
  }

  public static Job saving(String name, Body body) {
    return new Job(name, Optional.empty(), body);
  }

  public Job reading(Input data) {
    return new Job(name, Optional.of(data), body);
  }
}
