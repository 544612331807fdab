package dev.spindle.yarn.allocation;

import org.junit.jupiter.api.Test;

class AllocatorSimulationTest {
  @Test
  void holdsItsInvariantsAndReachesItsTargetOnEverySeed() {
    for (int seed = 0; seed < Integer.getInteger("simulation.seeds", 1000); seed++) {
      try {
        new AllocatorSimulation(seed).run();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }
}
