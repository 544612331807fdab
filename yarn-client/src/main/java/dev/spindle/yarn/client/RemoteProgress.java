package dev.spindle.yarn.client;

import dev.spindle.core.event.EventSettings;
import dev.spindle.core.event.console.ConsoleText;
import dev.spindle.core.event.console.Terminal;
import dev.spindle.core.settings.Settings;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Shows the progress of a driver that runs in YARN. All that YARN relays is one fraction, that of
 * the current job, so the estimate comes from how fast it has risen.
 */
final class RemoteProgress implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(RemoteProgress.class);

  private final boolean shown;
  private final long intervalMillis;
  private final Optional<Terminal> terminal = Terminal.onStandardError();
  private final long startNanos = System.nanoTime();
  private long lastLineMillis;

  // Where the current rise began, and how far it has come.
  private long firstMillis;
  private double first;
  private long latestMillis;
  private double latest;

  RemoteProgress(Settings settings) {
    this.shown = settings.get(EventSettings.SHOW_PROGRESS);
    this.intervalMillis = settings.get(EventSettings.PROGRESS_INTERVAL).toMillis();
  }

  void show(double fraction) {
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    String text = follow(fraction, millis);
    if (!shown || fraction == 0) {
      close();
    } else if (terminal.isPresent()) {
      terminal.get().draw(fraction, text);
    } else if (millis - lastLineMillis >= intervalMillis) {
      lastLineMillis = millis;
      LOG.info(text);
    }
  }

  /** Takes the bar away. */
  @Override
  public void close() {
    terminal.ifPresent(Terminal::erase);
  }

  String follow(double fraction, long millis) {
    if (latest == 0 || fraction < latest) { // Another job.
      first = fraction;
      firstMillis = millis;
    }
    if (fraction != latest) {
      latest = fraction;
      latestMillis = millis;
    }
    String done = (int) (100 * fraction) + "% of the current job done";
    if (latest <= first) {
      return done;
    }
    long left =
        (long) ((1 - latest) / (latest - first) * (latestMillis - firstMillis))
            - (millis - latestMillis);
    return left <= 0 ? done : done + ", " + ConsoleText.timeLeft(left);
  }
}
