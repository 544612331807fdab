package dev.spindle.core.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The scheduler's work, in order of arrival, and its timers. It has no thread of its own, so a test
 * can drive it with a clock of its own. Only {@link #post} and {@link #closeWith} are thread-safe.
 */
final class EventLoop {
  private record Timer(long dueNanos, Runnable action) {}

  private final LongSupplier nanoClock;
  private final long originNanos;
  private final PriorityQueue<Timer> timers =
      new PriorityQueue<>(Comparator.comparingLong(Timer::dueNanos));
  private List<Runnable> posted = new ArrayList<>();
  private boolean closed;

  EventLoop(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.originNanos = nanoClock.getAsLong();
  }

  /** Nanoseconds since the loop was made. */
  long now() {
    return nanoClock.getAsLong() - originNanos;
  }

  /** Returns false, and drops the action, if the loop is closed. */
  synchronized boolean post(Runnable action) {
    if (closed) {
      return false;
    }
    posted.add(action);
    notifyAll();
    return true;
  }

  synchronized void closeWith(Runnable lastAction) {
    post(lastAction);
    closed = true;
  }

  void runAfter(long delayNanos, Runnable action) {
    timers.add(new Timer(now() + delayNanos, action));
  }

  /** Removes and returns all that was posted or has come due. */
  synchronized List<Runnable> takeWork() {
    List<Runnable> work = posted;
    posted = new ArrayList<>();
    while (nanosToNextTimer() <= 0) {
      work.add(timers.remove().action());
    }
    return work;
  }

  /** Waits until there is work. Returns false once the loop is closed and has none. */
  synchronized boolean awaitWork() throws InterruptedException {
    while (posted.isEmpty() && !closed) {
      if (timers.isEmpty()) {
        wait();
      } else if (nanosToNextTimer() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, nanosToNextTimer());
      } else {
        return true;
      }
    }
    return !posted.isEmpty();
  }

  private long nanosToNextTimer() {
    Timer next = timers.peek();
    return next == null ? Long.MAX_VALUE : next.dueNanos() - now();
  }
}
