package dev.spindle.ui.page;

import dev.spindle.core.event.advice.Advice;
import dev.spindle.core.event.advice.Advisor;
import dev.spindle.core.event.status.StatusStore;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Advice reads every stage, so pages that refresh share it for a few seconds. Thread-safe. */
final class RecentAdvice {
  private static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final StatusStore status;
  private final LongSupplier now;
  private @Nullable List<Advice> advice;
  private long madeAt;

  RecentAdvice(StatusStore status, LongSupplier now) {
    this.status = status;
    this.now = now;
  }

  synchronized List<Advice> all() {
    if (advice == null || System.nanoTime() - madeAt > LIFE_NANOS) {
      advice = Advisor.advise(status, now.getAsLong());
      madeAt = System.nanoTime();
    }
    return advice;
  }

  List<Advice> on(Set<Integer> stageIds) {
    return all().stream()
        .filter(item -> item.stageId() != null && stageIds.contains(item.stageId()))
        .toList();
  }
}
