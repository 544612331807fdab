package dev.spindle.sandbox.chaos;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How one run went.
 *
 * @param landed the faults that broke something before the job had finished
 * @param failure what the application gave as its reason, if it failed
 * @param problems what must never happen, whatever the faults
 */
record Outcome(
    long seed,
    String setup,
    List<Fault> landed,
    Duration time,
    Optional<String> failure,
    List<String> problems) {

  @Override
  public String toString() {
    String end = failure.map(reason -> "failed: " + reason).orElse("succeeded");
    String verdict = problems.isEmpty() ? end : "BROKEN: " + problems;
    return "seed %d (%s) %s, %d s: %s".formatted(seed, setup, landed, time.toSeconds(), verdict);
  }
}
