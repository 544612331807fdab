package dev.spindle.core.event;

import dev.spindle.core.common.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Hands events to listeners. Thread-safe. Unless it {@link EventListener#runsInline runs inline}, a
 * listener has a thread and a bounded queue of its own, and misses events if it falls too far
 * behind.
 */
public final class EventBus implements AutoCloseable {
  private static final Logger LOG = LogManager.getLogger(EventBus.class);
  static final int QUEUE_LENGTH = 100_000;
  private static final Duration DRAIN_TIME = Duration.ofSeconds(30);

  private final List<Consumer<Event>> deliveries = new CopyOnWriteArrayList<>();
  private final List<ExecutorService> threads = new CopyOnWriteArrayList<>();

  public void addListener(EventListener listener) {
    if (listener.runsInline()) {
      deliveries.add(event -> deliver(event, listener));
    } else {
      ExecutorService thread = newThreadFor(listener);
      threads.add(thread);
      deliveries.add(event -> thread.execute(() -> deliver(event, listener)));
    }
  }

  /** Never waits and never throws. */
  public void post(Event event) {
    for (Consumer<Event> delivery : deliveries) {
      delivery.accept(event);
    }
  }

  /** Waits for listeners to see the events that were posted. */
  @Override
  public void close() {
    deliveries.clear();
    threads.forEach(ExecutorService::shutdown);
    try {
      for (ExecutorService thread : threads) {
        if (!thread.awaitTermination(DRAIN_TIME.toSeconds(), TimeUnit.SECONDS)) {
          LOG.warn(
              "Gave up on a slow listener with {} events unseen.", thread.shutdownNow().size());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static ExecutorService newThreadFor(EventListener listener) {
    AtomicBoolean warned = new AtomicBoolean();
    return new ThreadPoolExecutor(
        1,
        1,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(QUEUE_LENGTH),
        Threads.daemons("events"),
        (dropped, thread) -> {
          if (!thread.isShutdown() && !warned.getAndSet(true)) {
            LOG.warn("{} is too slow and misses events.", listener.getClass().getName());
          }
        });
  }

  private static void deliver(Event event, EventListener listener) {
    try {
      listener.onEvent(event);
    } catch (RuntimeException e) {
      LOG.warn("{} failed on {}.", listener.getClass().getName(), event, e);
    }
  }
}
