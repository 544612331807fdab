package dev.spindle.core.memory;

import dev.spindle.core.common.Threads;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/**
 * Notices when a JVM does almost nothing but collect garbage. A JVM can go on like that for hours
 * without an OutOfMemoryError, or with a task that catches each one.
 */
public final class ThrashWatch implements AutoCloseable {
  private static final long POLL_MILLIS = 1_000;
  private static final long NOT_STARTED = -1;
  private static final double THRASHING_SHARE = 0.9;

  /** A few long pauses are normal in a large heap. */
  private static final int MIN_COLLECTIONS = 10;

  private final long patienceMillis;
  private final Runnable onThrashing;
  private final Thread thread = Threads.daemons("thrash-watch").newThread(this::watch);

  // The start of the stretch in which the collector has had most of the time.
  private long startMillis = NOT_STARTED;
  private long startPausedMillis;
  private long startCollections;

  ThrashWatch(Duration patience, Runnable onThrashing) {
    this.patienceMillis = patience.toMillis();
    this.onThrashing = onThrashing;
  }

  /** The action is tried again if it runs out of memory. A patience of zero watches nothing. */
  public static ThrashWatch start(Duration patience, Runnable onThrashing) {
    ThrashWatch watch = new ThrashWatch(patience, onThrashing);
    if (!patience.isZero()) {
      watch.thread.start();
    }
    return watch;
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  /** Takes a reading of a clock and of the collectors' totals. */
  void observe(long nowMillis, long pausedMillis, long collections) {
    long elapsed = nowMillis - startMillis;
    if (startMillis != NOT_STARTED
        && pausedMillis - startPausedMillis >= THRASHING_SHARE * elapsed) {
      if (elapsed < patienceMillis || collections - startCollections < MIN_COLLECTIONS) {
        return;
      }
      onThrashing.run();
    }
    startMillis = nowMillis;
    startPausedMillis = pausedMillis;
    startCollections = collections;
  }

  private void watch() {
    long origin = System.nanoTime();
    GarbageCollectorMXBean[] collectors = null;
    while (true) {
      try {
        Thread.sleep(POLL_MILLIS);
        if (collectors == null) {
          collectors = pausingCollectors(); // Late, to keep these classes out of start-up.
        }
        // Nothing here allocates.
        long paused = 0;
        long collections = 0;
        for (GarbageCollectorMXBean collector : collectors) {
          paused += collector.getCollectionTime();
          collections += collector.getCollectionCount();
        }
        observe((System.nanoTime() - origin) / 1_000_000, paused, collections);
      } catch (InterruptedException closed) {
        return;
      } catch (OutOfMemoryError e) {
        // The stretch goes on, so the next reading acts again.
      }
    }
  }

  /** ZGC and Shenandoah also list their cycles, during which the program runs. */
  public static GarbageCollectorMXBean[] pausingCollectors() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .filter(collector -> !collector.getName().endsWith("Cycles"))
        .toArray(GarbageCollectorMXBean[]::new);
  }
}
