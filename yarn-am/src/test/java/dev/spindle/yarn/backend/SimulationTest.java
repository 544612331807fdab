package dev.spindle.yarn.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final int FIRST_SEED = Integer.getInteger("simulation.firstSeed", 0);
  private static final int SEEDS = Integer.getInteger("simulation.seeds", 1000);

  @Test
  void everyJobEndsWithOneVersionOfItsInputWhateverIsLost() {
    Map<String, Integer> coverage = new TreeMap<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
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
            "surplus grant",
            "exit never reported",
            "start timed out",
            "failed launch",
            "too many failed executors",
            "node served again",
            "excluded host",
            "excluded executor replaced",
            "unschedulable job",
            "release",
            "reaping",
            "speculation");
  }
}
