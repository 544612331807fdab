package dev.spindle.core.web;

import dev.spindle.core.cluster.SchedulerBackend;
import dev.spindle.core.cluster.WebPort;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One context's web UI. Thread-safe. A job that nobody watches pays for a bound port, and a short
 * local one not even for that. Nothing that goes wrong here fails a job.
 */
public final class WebUi implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(WebUi.class);

  /** Nobody opens the UI of a program that is over sooner. */
  private static final long QUIET_START_MILLIS = 2000;

  private final Settings settings;
  private final StatusStore status;
  private final boolean enabled;

  // Guarded by this.
  private @Nullable Watcher watcher;
  private @Nullable WebPort port;
  private @Nullable Closeable server;
  private boolean closed;

  /** Checks the settings, and starts nothing. */
  public WebUi(Settings settings, StatusStore status) {
    this.settings = settings;
    this.status = status;
    this.enabled = settings.get(WebSettings.ENABLED);
    settings.get(WebSettings.PORT);
    settings.get(WebSettings.ACLS_ENABLED);
  }

  /** Does not wait. */
  public synchronized void start(SchedulerBackend backend) {
    if (enabled) {
      port = backend.webPort().orElse(null);
      watcher = new Watcher(backend);
      watcher.start();
    }
  }

  /** Empty if the UI is off, or if the class path has no server, as in a user's unit tests. */
  public synchronized Optional<String> url() {
    if (port == null && watcher != null && !closed && findServer().isPresent()) {
      try {
        port = WebPort.onLoopback(settings);
      } catch (IOException e) {
        LOG.warn("The web UI has no port: {}", e.toString());
      }
      notifyAll();
    }
    return Optional.ofNullable(port).map(WebPort::url);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (watcher != null) {
      watcher.interrupt();
    }
    try {
      if (server != null) {
        server.close();
      }
      if (port != null) {
        port.channel().close();
      }
    } catch (IOException e) {
      LOG.warn("The web UI did not stop cleanly: {}", e.toString());
    }
  }

  private synchronized Optional<WebPort> awaitPort() throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(QUIET_START_MILLIS);
    while (port == null && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return url().isPresent() ? Optional.ofNullable(port) : Optional.empty();
  }

  private synchronized void serve(WebPort called, SchedulerBackend backend) throws IOException {
    if (!closed) {
      server =
          findServer().orElseThrow().get().serve(called, settings, status, backend::threadDump);
    }
  }

  private synchronized void giveUp(Exception cause) {
    if (!closed) {
      LOG.warn("The web UI did not start.", cause);
      close();
    }
  }

  private static Optional<ServiceLoader.Provider<LiveUiServer>> findServer() {
    return ServiceLoader.load(LiveUiServer.class, WebUi.class.getClassLoader()).stream()
        .findFirst();
  }

  /** Waits for the first connection, and leaves it for the server to accept. */
  private final class Watcher extends Thread {
    private final SchedulerBackend backend;

    Watcher(SchedulerBackend backend) {
      super("spindle-web");
      this.backend = backend;
      setDaemon(true);
      // The server must not meet the user's own Jetty or Jackson.
      setContextClassLoader(WebUi.class.getClassLoader());
    }

    @Override
    public void run() {
      try {
        Optional<WebPort> bound = awaitPort();
        if (bound.isPresent()) {
          LOG.info("Web UI at {}/", bound.get().url());
          awaitCaller(bound.get());
          serve(bound.get(), backend);
        }
      } catch (IOException | InterruptedException | RuntimeException e) {
        giveUp(e);
      }
    }

    private void awaitCaller(WebPort bound) throws IOException, InterruptedException {
      try (Selector selector = Selector.open()) {
        bound.channel().configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        while (selector.select() == 0) {
          if (Thread.interrupted()) {
            throw new InterruptedException();
          }
        }
      }
    }
  }
}
