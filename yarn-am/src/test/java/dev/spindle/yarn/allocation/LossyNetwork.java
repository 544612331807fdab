package dev.spindle.yarn.allocation;

import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Random;

/** Simulated time, in which messages are delayed, repeated, reordered and lost. */
final class LossyNetwork {
  private record Event(long nanos, long number, Runnable action) {}

  private final PriorityQueue<Event> events =
      new PriorityQueue<>(Comparator.comparingLong(Event::nanos).thenComparingLong(Event::number));
  private final Random random;
  private long nowNanos;
  private long eventCount;

  /** While false, nothing is lost and nothing new breaks. */
  boolean stormy = true;

  LossyNetwork(Random random) {
    this.random = random;
  }

  long now() {
    return nowNanos;
  }

  boolean strikes(int percent) {
    return stormy && random.nextInt(100) < percent;
  }

  void after(int millis, Runnable action) {
    events.add(new Event(nowNanos + millis * 1_000_000L, eventCount++, action));
  }

  /** Arrives at least once. */
  void send(Runnable message) {
    do {
      after(random.nextInt(strikes(5) ? 15_000 : 300), message);
    } while (strikes(15));
  }

  void sendOrLose(Runnable message) {
    if (!strikes(10)) {
      send(message);
    }
  }

  void runFor(Duration time, Runnable afterEachEvent) {
    long end = nowNanos + time.toNanos();
    while (!events.isEmpty() && events.peek().nanos() <= end) {
      Event event = events.remove();
      nowNanos = event.nanos();
      event.action().run();
      afterEachEvent.run();
    }
    nowNanos = end;
  }
}
