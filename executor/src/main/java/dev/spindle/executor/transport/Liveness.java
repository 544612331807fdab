package dev.spindle.executor.transport;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.NetworkSettings;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** How often heartbeats are sent, and how long silence is borne. */
public record Liveness(Duration interval, Duration timeout) {
  public Liveness {
    if (interval.isZero() || interval.compareTo(timeout) >= 0) {
      throw new SpindleException(
          "%s is %d ms; it must be above zero and below %s (%d ms)."
              .formatted(
                  NetworkSettings.HEARTBEAT_INTERVAL.key(),
                  interval.toMillis(),
                  NetworkSettings.TIMEOUT.key(),
                  timeout.toMillis()));
    }
  }

  public static Liveness of(Settings settings) {
    return new Liveness(
        settings.get(NetworkSettings.HEARTBEAT_INTERVAL), settings.get(NetworkSettings.TIMEOUT));
  }

  /** Runs {@code beat} once in every interval, until the timer is shut down. */
  @SuppressWarnings("FutureReturnValueIgnored") // It never completes.
  public void everyBeat(ScheduledExecutorService timer, Runnable beat) {
    Runnable guarded =
        () -> {
          try {
            beat.run();
          } catch (OutOfMemoryError e) {
            OutOfMemory.exitIfBehind(e);
          }
        };
    timer.scheduleWithFixedDelay(
        guarded, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Whether a peer is dead after this many of our own beats without a word from it. Counting beats
   * rather than time means that a pause of this process is not blamed on the other.
   */
  public boolean isTooSilent(int silentBeats) {
    return interval.multipliedBy(silentBeats - 1L).compareTo(timeout) >= 0;
  }

  /** Completes a sentence that starts with the silent peer's name. */
  public String describeSilence() {
    return "was silent for %d ms (%s)".formatted(timeout.toMillis(), NetworkSettings.TIMEOUT.key());
  }
}
