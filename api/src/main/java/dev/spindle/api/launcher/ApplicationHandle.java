package dev.spindle.api.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.spark.launcher.SparkAppHandle;
import org.jspecify.annotations.Nullable;

/**
 * Follows a child's reports. The final state waits for the child's exit, so that whoever sees it
 * finds the application's work and clean-up done.
 */
final class ApplicationHandle implements SparkAppHandle {
  private static final Logger LOG = Logger.getLogger(ApplicationHandle.class.getName());
  private static final long POLL_MILLIS = 100;

  private final ChildProcess child;
  private final ChildOutput output;
  private final List<Listener> listeners;
  private final CountDownLatch exited = new CountDownLatch(1);
  private volatile State state = State.UNKNOWN;
  private volatile @Nullable String applicationId;
  private volatile Optional<Throwable> error = Optional.empty();
  private volatile boolean stopAsked;

  // The watching thread only.
  private int reportsSeen;
  private Optional<State> reportedEnd = Optional.empty();

  private ApplicationHandle(ChildProcess child, ChildOutput output, List<Listener> listeners) {
    this.child = child;
    this.output = output;
    this.listeners = new CopyOnWriteArrayList<>(listeners);
  }

  static ApplicationHandle watch(ChildProcess child, ChildOutput output, List<Listener> listeners) {
    ApplicationHandle handle = new ApplicationHandle(child, output, listeners);
    Thread watcher = new Thread(handle::follow, "spindle-launcher");
    watcher.setDaemon(true);
    watcher.start();
    return handle;
  }

  /** Returns the child's exit status. */
  int awaitExit() throws InterruptedException {
    exited.await();
    return child.process().waitFor();
  }

  private void follow() {
    State end = State.LOST;
    try {
      boolean over;
      do {
        over = child.process().waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        readReports();
      } while (!over);
      end = conclude(child.process().exitValue(), output.awaitExplanation());
    } catch (IOException | InterruptedException e) {
      error = Optional.of(e);
    } finally {
      child.cleanUp();
      moveTo(end);
      exited.countDown();
    }
  }

  private void readReports() throws IOException {
    List<ChildProcess.Report> reports = child.reports();
    while (reportsSeen < reports.size()) {
      ChildProcess.Report report = reports.get(reportsSeen++);
      learnId(report.applicationId());
      State reported =
          report.state().equals("SUCCEEDED") ? State.FINISHED : State.valueOf(report.state());
      if (reported.isFinal()) {
        reportedEnd = Optional.of(reported);
      } else {
        moveTo(reported);
      }
    }
  }

  private State conclude(int exitStatus, String explanation) {
    boolean isInYarn = applicationId != null && applicationId.startsWith("application_");
    State end;
    if (exitStatus == 0) {
      end = State.FINISHED;
    } else if (isInYarn) {
      end = reportedEnd.orElse(State.LOST);
    } else {
      end = stopAsked ? State.KILLED : State.FAILED;
    }
    if (end != State.FINISHED && !stopAsked) {
      String message = "yarn-submit exited with status %d.\n%s".formatted(exitStatus, explanation);
      error = Optional.of(new IllegalStateException(message.strip()));
    }
    return end;
  }

  private synchronized void learnId(String id) {
    if (!state.isFinal() && !id.isEmpty() && !id.equals(applicationId)) {
      applicationId = id;
      tell(listener -> listener.infoChanged(this));
    }
  }

  private synchronized void moveTo(State next) {
    if (!state.isFinal() && state != next) {
      state = next;
      tell(listener -> listener.stateChanged(this));
    }
  }

  private void tell(Consumer<Listener> news) {
    for (Listener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.log(Level.WARNING, "A listener of the application failed.", e);
      }
    }
  }

  @Override
  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public State getState() {
    return state;
  }

  @Override
  public @Nullable String getAppId() {
    return applicationId;
  }

  @Override
  public Optional<Throwable> getError() {
    return error;
  }

  @Override
  public void stop() {
    stopAsked = true;
    try {
      child.stop();
    } catch (IOException e) {
      if (child.process().isAlive()) { // Otherwise its folder has gone with it.
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void kill() {
    stopAsked = true;
    moveTo(State.KILLED);
    child.process().toHandle().destroyForcibly();
  }

  @Override
  public void disconnect() {
    moveTo(State.LOST);
  }
}
