package dev.spindle.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final int SEEDS = Integer.getInteger("simulation.seeds", 1000);

  @Test
  void everyJobEndsWithOneVersionOfItsInputWhateverIsLost() {
    Map<String, Integer> coverage = new TreeMap<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        new Simulation(seed, coverage).run();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
      }
    }

    System.err.println(coverage);
    assertThat(coverage)
        .containsKeys(
            "failed fetch",
            "cache rollback",
            "denied commit",
            "recall",
            "drain",
            "node served again",
            "excluded host",
            "excluded executor replaced",
            "unschedulable job",
            "release",
            "reaping",
            "speculation");
  }
}
