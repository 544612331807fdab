package dev.spindle.core.event;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Hands events to listeners, all in the same order. Thread-safe. Unless it {@link
 * EventListener#runsInline runs inline}, a listener has a thread and a {@link Backlog} of its own.
 */
public final class EventBus implements AutoCloseable {
  private static final Duration DRAIN_TIME = Duration.ofSeconds(30);

  private final List<EventListener> inline = new ArrayList<>();
  private final List<ListenerThread> threads = new ArrayList<>();
  private boolean closed;

  public synchronized void addListener(EventListener listener) {
    if (listener.runsInline()) {
      inline.add(listener);
    } else if (!closed) {
      threads.add(ListenerThread.start(listener));
    }
  }

  /** The listener still hears of the events that were posted before. */
  public synchronized void removeListener(EventListener listener) {
    inline.remove(listener);
    for (ListenerThread thread : threads) {
      if (thread.serves(listener)) {
        thread.finish();
      }
    }
    threads.removeIf(ListenerThread::hasEnded);
  }

  /** Never waits for a listener's thread, and never throws. */
  public synchronized void post(Event event) {
    if (closed) {
      return;
    }
    for (EventListener listener : inline) {
      ListenerThread.deliver(event, listener);
    }
    for (ListenerThread thread : threads) {
      thread.offer(event);
    }
  }

  /** Waits for listeners to see the events that were posted. */
  @Override
  public void close() {
    List<ListenerThread> ending;
    synchronized (this) {
      closed = true;
      ending = List.copyOf(threads);
      threads.clear();
    }
    for (ListenerThread thread : ending) {
      thread.finish();
    }
    long deadlineNanos = System.nanoTime() + DRAIN_TIME.toNanos();
    for (ListenerThread thread : ending) {
      thread.awaitEnd(deadlineNanos);
    }
  }
}
