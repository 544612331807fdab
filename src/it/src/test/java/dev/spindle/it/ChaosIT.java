package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChaosIT {
  /** Between them, these seeds draw every kind of fault. */
  @Test
  void jobsGiveExactRowsThroughEveryKindOfFault() throws Exception {
    Run run =
        Run.of(
                Run.SPINDLE,
                "chaos",
                "--seed=3",
                "--runs=3",
                "--logs=" + Run.REPOSITORY.resolve("src/it/target/chaos-logs"))
            .exitsWith(0);

    assertThat(run.stdout())
        .contains("3 runs: 3 succeeded")
        .containsPattern("landed corrupt-shuffle-files: [1-9]")
        .contains("landed restart-resource-manager: 1");
  }
}
