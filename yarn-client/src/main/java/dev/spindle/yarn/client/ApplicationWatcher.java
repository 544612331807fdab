package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.yarn.container.NodeJava;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Asks YARN about an application, and tells the user what keeps it waiting. */
final class ApplicationWatcher {
  private static final Logger LOG = LogManager.getLogger(ApplicationWatcher.class);
  private static final long SHORTEST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1000;
  private static final Duration USUAL_START = Duration.ofSeconds(3);
  private static final Duration OUTAGE_LIMIT = Duration.ofMinutes(15);
  private static final Pattern TIME_STAMP = Pattern.compile("^\\[[^]]*] *");
  private static final Set<YarnApplicationState> ENDED =
      Set.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

  private final YarnApplication application;
  private final long startNanos = System.nanoTime();
  private long answeredNanos = startNanos;
  private String lastTold = "";

  ApplicationWatcher(YarnApplication application) {
    this.application = application;
  }

  /**
   * Returns the last report if the application ends, or nothing as soon as {@code enough} opens.
   */
  Optional<ApplicationReport> awaitEnd(CountDownLatch enough) throws InterruptedException {
    return awaitEnd(enough, progress -> {});
  }

  Optional<ApplicationReport> awaitEnd(CountDownLatch enough, DoubleConsumer progress)
      throws InterruptedException {
    while (!enough.await(pauseMillis(), TimeUnit.MILLISECONDS)) {
      Optional<ApplicationReport> report = ask();
      if (report.isPresent() && hasEnded(report.get())) {
        return report;
      }
      report.ifPresent(this::explain);
      report.ifPresent(news -> progress.accept(news.getProgress()));
    }
    return Optional.empty();
  }

  static boolean hasEnded(ApplicationReport report) {
    return ENDED.contains(report.getYarnApplicationState());
  }

  /** Says how an application that did not succeed ended. */
  static String describeFailure(ApplicationReport report) {
    boolean killed = report.getFinalApplicationStatus() == FinalApplicationStatus.KILLED;
    return NodeJava.explain(
        "%s %s. %s"
            .formatted(
                report.getApplicationId(),
                killed ? "was killed" : "failed",
                report.getDiagnostics())
            .strip());
  }

  private long pauseMillis() {
    return Math.max(
        SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, since(startNanos).toMillis() / 100));
  }

  private Optional<ApplicationReport> ask() {
    try {
      ApplicationReport report = application.report();
      answeredNanos = System.nanoTime();
      return Optional.of(report);
    } catch (ApplicationNotFoundException e) {
      throw new SpindleException(
          "YARN no longer knows "
              + application.id()
              + ". Its ResourceManager may have been restarted.",
          e);
    } catch (IOException | YarnException e) {
      if (since(answeredNanos).compareTo(OUTAGE_LIMIT) > 0) {
        throw new SpindleException(
            "The ResourceManager has not answered for %d minutes. %s may still be running."
                .formatted(OUTAGE_LIMIT.toMinutes(), application.id()),
            e);
      }
      tell("The ResourceManager does not answer; still trying. " + e.getMessage());
      return Optional.empty();
    }
  }

  private void explain(ApplicationReport report) {
    if (report.getYarnApplicationState() == YarnApplicationState.RUNNING) {
      tell(
          "Running on %s, in queue %s. Tracking URL: %s"
              .formatted(report.getHost(), report.getQueue(), report.getTrackingUrl()));
    } else if (since(startNanos).compareTo(USUAL_START) > 0) {
      String reason = TIME_STAMP.matcher(report.getDiagnostics().strip()).replaceFirst("");
      tell("Waiting in state %s. %s".formatted(report.getYarnApplicationState(), reason).strip());
    }
  }

  private void tell(String news) {
    if (!news.equals(lastTold)) {
      lastTold = news;
      LOG.info(news);
    }
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }
}
