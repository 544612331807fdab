package dev.spindle.core.task;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** The driver's accumulators. It keeps none alive. Thread-safe. */
public final class Accumulators {
  /** Shared by all contexts, so that a stopped context's accumulator is never taken for another. */
  private static final AtomicLong NEXT_ID = new AtomicLong();

  private final Map<Long, WeakReference<Accumulable>> originals = new HashMap<>();
  private int purgeAt = 64;

  public synchronized void register(Accumulable accumulator) {
    long id = NEXT_ID.getAndIncrement();
    accumulator.registerAs(id);
    originals.put(id, new WeakReference<>(accumulator));
    if (originals.size() >= purgeAt) {
      originals.values().removeIf(original -> original.refersTo(null));
      purgeAt = 64 + 2 * originals.size();
    }
  }

  /**
   * Merges a task's copy into its original, if the program can still reach that. Runs user code.
   */
  public synchronized void merge(Accumulable copy) {
    WeakReference<Accumulable> reference = originals.get(copy.accumulatorId().orElseThrow());
    Accumulable original = reference == null ? null : reference.get();
    if (original != null) {
      original.mergeCopy(copy);
    }
  }
}
