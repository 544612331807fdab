package dev.spindle.yarn.allocation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Counts executor failures, and forgets those older than a window. */
public final class FailureBudget {
  private final int limit;
  private final Optional<Duration> window;
  private final Deque<Long> failureTimes = new ArrayDeque<>();

  public FailureBudget(int limit, Optional<Duration> window) {
    this.limit = limit;
    this.window = window;
  }

  int limit() {
    return limit;
  }

  /** Counts one failure, and returns whether the limit is now reached. */
  boolean spend(long nowNanos) {
    window.ifPresent(length -> failureTimes.removeIf(time -> nowNanos - time > length.toNanos()));
    failureTimes.add(nowNanos);
    return failureTimes.size() >= limit;
  }
}
