package dev.spindle.core.codec;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts, by class, the values that one thread has sent to Java serialization or Kryo. */
public final class SlowValues {
  private static final int MAX_CLASSES = 4;
  private static final ThreadLocal<@Nullable Map<String, Long>> COUNTS = new ThreadLocal<>();

  private SlowValues() {}

  /** Returns this thread's counts by class name, and starts them again. */
  public static Map<String, Long> take() {
    Map<String, Long> counts = COUNTS.get();
    if (counts == null) {
      return Map.of();
    }
    COUNTS.remove();
    return counts;
  }

  static void count(Class<?> type) {
    Map<String, Long> counts = COUNTS.get();
    if (counts == null) {
      counts = new HashMap<>();
      COUNTS.set(counts);
    }
    String name = type.getTypeName();
    if (counts.size() < MAX_CLASSES || counts.containsKey(name)) {
      counts.merge(name, 1L, Long::sum);
    }
  }
}
