package dev.spindle.core.event.console;

import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.common.Threads;
import dev.spindle.core.event.EventSettings;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import java.util.Optional;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** Shows how far the jobs have come, from a thread of its own. Thread-safe. */
public final class ProgressDisplay implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(ProgressDisplay.class);

  /** A shorter job gets no bar, and a shorter program loads none of this. */
  private static final long PATIENCE_MILLIS = 500;

  private static final long REDRAW_MILLIS = 200;

  private final StatusStore store;
  private final boolean shown;
  private final long intervalMillis;

  // Guarded by this.
  private @Nullable Thread thread;
  private @Nullable Terminal terminal;
  private long lastLineTime = System.currentTimeMillis();

  public ProgressDisplay(StatusStore store, Settings settings) {
    this.store = store;
    this.shown = settings.get(EventSettings.SHOW_PROGRESS);
    this.intervalMillis = settings.get(EventSettings.PROGRESS_INTERVAL).toMillis();
  }

  /** The backend is told the fraction of the current job, whether or not it is shown. */
  public synchronized void start(SchedulerBackend backend) {
    thread = Threads.daemons("progress").newThread(() -> watch(backend));
    thread.start();
  }

  /** Takes the bar away, before the program prints what a job returned. */
  public synchronized void erase() {
    if (terminal != null) {
      terminal.erase();
    }
  }

  @Override
  public synchronized void close() {
    erase();
    if (thread != null) {
      thread.interrupt();
      thread = null;
    }
  }

  synchronized void drawOn(@Nullable Terminal found) {
    terminal = found;
  }

  /**
   * Reads and draws under one lock, so that a job that has ended is never drawn after its erase.
   */
  synchronized Optional<Progress> update(long now) {
    Optional<Progress> progress = Progress.of(store);
    if (!shown || progress.isEmpty()) {
      erase();
    } else if (terminal != null) {
      if (now - progress.get().job().startTime() >= PATIENCE_MILLIS) {
        terminal.draw(progress.get().fraction(), progress.get().text(now));
      }
    } else if (now - lastLineTime >= intervalMillis) {
      lastLineTime = now;
      LOG.info("{}% done, {}", (int) (100 * progress.get().fraction()), progress.get().text(now));
    }
    return progress;
  }

  private void watch(SchedulerBackend backend) {
    try {
      Thread.sleep(PATIENCE_MILLIS);
      Terminal found = shown ? Terminal.onStandardError().orElse(null) : null;
      drawOn(found);
      double told = 0;
      while (true) {
        Thread.sleep(found == null ? 5 * REDRAW_MILLIS : REDRAW_MILLIS);
        try {
          double fraction = update(System.currentTimeMillis()).map(Progress::fraction).orElse(0.0);
          if (fraction != told) {
            told = fraction;
            backend.setProgress(fraction);
          }
        } catch (OutOfMemoryError e) {
          // The task that filled the heap reports it.
        }
      }
    } catch (InterruptedException closed) {
      // The context has stopped.
    }
  }
}
