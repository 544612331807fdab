package dev.spindle.core.event;

import dev.spindle.core.common.Threads;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Delivers events to one listener in batches, so that a busy scheduler seldom has to wake it. */
final class ListenerThread implements Runnable {
  private static final Logger LOG = LogManager.getLogger(ListenerThread.class);

  /** How long task events may gather. Any other event is delivered at once. */
  private static final long GATHER_MILLIS = 100;

  private final EventListener listener;
  private final Thread thread = Threads.daemons("events").newThread(this);

  // Guarded by this.
  private final Backlog backlog = new Backlog();
  private boolean idle;
  private boolean urgent;
  private boolean finishing;

  private boolean warned;

  private ListenerThread(EventListener listener) {
    this.listener = listener;
  }

  static ListenerThread start(EventListener listener) {
    ListenerThread started = new ListenerThread(listener);
    started.thread.start();
    return started;
  }

  static void deliver(Event event, EventListener listener) {
    try {
      listener.onEvent(event);
    } catch (Throwable e) {
      LOG.warn("The listener {} failed on {}.", listener, event.getClass().getSimpleName(), e);
    }
  }

  boolean serves(EventListener other) {
    return listener.equals(other);
  }

  synchronized void offer(Event event) {
    if (finishing) {
      return;
    }
    backlog.add(event);
    boolean hurries = !urgent && !Backlog.isOfATask(event);
    urgent |= hurries;
    if (idle || hurries) {
      idle = false;
      notifyAll();
    }
  }

  /** Takes no more events, and ends after those that it has. */
  synchronized void finish() {
    finishing = true;
    notifyAll();
  }

  boolean hasEnded() {
    return !thread.isAlive();
  }

  void awaitEnd(long deadlineNanos) {
    if (thread.equals(Thread.currentThread())) {
      return; // The listener itself stops the context.
    }
    try {
      TimeUnit.NANOSECONDS.timedJoin(thread, deadlineNanos - System.nanoTime());
      if (thread.isAlive()) {
        LOG.warn("Gave up waiting for the listener {} to see the last events.", listener);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    for (List<Event> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
      if (batch.size() >= Backlog.FOLD_AT && !warned) {
        warned = true;
        LOG.warn(
            "The listener {} is too slow, so some tasks reach it only as part of their stage's totals.",
            listener);
      }
      for (Event event : batch) {
        deliver(event, listener);
      }
      listener.flush();
    }
    listener.close();
  }

  /** Empty at the end. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only makes for a smaller batch.
  private synchronized List<Event> nextBatch() {
    while (true) {
      try {
        while (backlog.isEmpty() && !finishing) {
          idle = true;
          wait();
        }
        if (!urgent && !finishing) {
          wait(GATHER_MILLIS);
        }
        urgent = false;
        return backlog.take();
      } catch (InterruptedException e) {
        // Left over from the listener's own code; only finish() ends this thread.
      }
    }
  }
}
