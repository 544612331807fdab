package dev.spindle.yarn.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.spindle.core.settings.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RemoteProgressTest {
  @Test
  void estimateFollowsTheRiseAndStartsAgainWithEachJob() {
    RemoteProgress progress = new RemoteProgress(new Settings(Map.of()));

    assertThat(progress.follow(0.25, 60_000)).isEqualTo("25% of the current job done");
    assertThat(progress.follow(0.5, 70_000))
        .isEqualTo("50% of the current job done, about 20 s left");
    assertThat(progress.follow(0.5, 75_000)).endsWith("about 15 s left");
    assertThat(progress.follow(0.5, 99_000)).as("overdue").isEqualTo("50% of the current job done");
    assertThat(progress.follow(0.125, 100_000)).isEqualTo("12% of the current job done");
  }
}
