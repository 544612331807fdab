package dev.spindle.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ThrashWatchTest {
  private final AtomicInteger alarms = new AtomicInteger();
  private final ThrashWatch watch =
      new ThrashWatch(Duration.ofSeconds(20), alarms::incrementAndGet);

  // The JVM has a past.
  private long now;
  private long paused = 1_000_000;
  private long collections = 1_000;

  private void run(int seconds, int pausedMillisEach, int collectionsEach) {
    for (int second = 0; second < seconds; second++) {
      now += 1_000;
      paused += pausedMillisEach;
      collections += collectionsEach;
      watch.observe(now, paused, collections);
    }
  }

  @Test
  void onlyALongStretchOfLittleButCollectingCounts() {
    run(60, 800, 5);
    run(15, 990, 5);
    run(3, 100, 5);
    run(15, 990, 5);
    assertThat(alarms).hasValue(0);
    run(10, 990, 5);
    assertThat(alarms).hasValue(1);
  }

  @Test
  void aFewLongPausesAreNoThrashing() {
    run(1, 0, 0);
    watch.observe(now + 40_000, paused + 39_900, collections + 2);
    assertThat(alarms).hasValue(0);
  }
}
