package dev.spindle.core.driver;

import dev.spindle.core.common.Threads;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Collects the driver's garbage now and then. Nothing else finds unused shuffles, cached RDDs and
 * broadcasts, and a roomy heap might never be collected while they fill the executors' disks.
 */
final class PeriodicCollector implements AutoCloseable {
  private static final Duration SHORTEST_PAUSE = Duration.ofMinutes(1);

  /** Keeps these collections to a hundredth of the driver's time. */
  private static final int PAUSE_PER_COLLECTION_TIME = 100;

  private final Duration longestPause;
  private final Thread thread = Threads.daemons("collector").newThread(this::run);

  /** With a pause of zero it does nothing. */
  PeriodicCollector(Duration longestPause) {
    this.longestPause = longestPause;
  }

  void start() {
    if (!longestPause.isZero()) {
      thread.start();
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  Duration pauseAfter(Duration collectionTime) {
    Duration affordable = collectionTime.multipliedBy(PAUSE_PER_COLLECTION_TIME);
    return Collections.min(
        List.of(longestPause, Collections.max(List.of(SHORTEST_PAUSE, affordable))));
  }

  private void run() {
    Duration collectionTime = Duration.ZERO;
    while (true) {
      try {
        Thread.sleep(pauseAfter(collectionTime).toMillis());
      } catch (InterruptedException closed) {
        return;
      }
      long start = System.nanoTime();
      System.gc();
      collectionTime = Duration.ofNanos(System.nanoTime() - start);
    }
  }
}
