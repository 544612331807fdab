package dev.spindle.yarn.allocation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Counts executor failures, and forgets those older than a window. */
public final class FailureBudget {
  private final IntUnaryOperator limitForExecutors;
  private final Optional<Duration> window;
  private final Deque<Long> failureTimes = new ArrayDeque<>();
  private int mostExecutors;

  /** The limit may depend on the most executors that were ever wanted at once. */
  public FailureBudget(IntUnaryOperator limitForExecutors, Optional<Duration> window) {
    this.limitForExecutors = limitForExecutors;
    this.window = window;
  }

  void noteTarget(int executors) {
    mostExecutors = Math.max(mostExecutors, executors);
  }

  int limit() {
    return limitForExecutors.applyAsInt(mostExecutors);
  }

  /** Counts one failure, and returns whether the limit is now reached. */
  boolean spend(long nowNanos) {
    window.ifPresent(length -> failureTimes.removeIf(time -> nowNanos - time > length.toNanos()));
    failureTimes.add(nowNanos);
    return failureTimes.size() >= limit();
  }
}
