package dev.spindle.core.scheduler;

import java.time.Duration;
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

  /** Longer than any application runs, yet a few of it can be added up. */
  static final long FOREVER = Long.MAX_VALUE / 8;

  private final LongSupplier nanoClock;
  private final long originNanos;
  private final PriorityQueue<Timer> timers =
      new PriorityQueue<>(Comparator.comparingLong(Timer::dueNanos));
  private List<Runnable> posted = new ArrayList<>();
  private boolean closed;
  private long wakeNanos = Long.MAX_VALUE;

  EventLoop(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.originNanos = nanoClock.getAsLong();
  }

  static long nanos(Duration time) {
    return Math.min(TimeUnit.NANOSECONDS.convert(time), FOREVER);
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

  /**
   * Sees that a turn comes by this time. Only the earliest wish is kept, so each turn asks anew.
   */
  void wakeBy(long dueNanos) {
    wakeNanos = Math.min(wakeNanos, dueNanos);
  }

  /** Removes and returns all that was posted or has come due. */
  synchronized List<Runnable> takeWork() {
    List<Runnable> work = posted;
    posted = new ArrayList<>();
    long now = now();
    while (!timers.isEmpty() && timers.element().dueNanos() <= now) {
      work.add(timers.remove().action());
    }
    if (wakeNanos <= now) {
      wakeNanos = Long.MAX_VALUE;
      work.add(() -> {});
    }
    return work;
  }

  /** Waits until there is work. Returns false once the loop is closed and has none. */
  synchronized boolean awaitWork() throws InterruptedException {
    while (posted.isEmpty() && !closed) {
      long due = nextDueNanos();
      if (due == Long.MAX_VALUE) {
        wait();
      } else if (due > now()) {
        TimeUnit.NANOSECONDS.timedWait(this, due - now());
      } else {
        return true;
      }
    }
    return !posted.isEmpty();
  }

  /** {@link Long#MAX_VALUE} if no timer is set. */
  long nextDueNanos() {
    Timer next = timers.peek();
    return next == null ? wakeNanos : Math.min(wakeNanos, next.dueNanos());
  }
}
