package dev.spindle.core.partition;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An order of keys.
 *
 * @param comparator null for the keys' natural order, which strings and numbers sort in without
 *     being decoded
 */
public record KeyOrder(@Nullable Comparator<?> comparator, boolean ascending)
    implements Serializable {
  public KeyOrder {
    if (Comparator.naturalOrder().equals(comparator)) {
      comparator = null;
    }
  }

  public int compare(@Nullable Object first, @Nullable Object second) {
    return ascending ? compareAscending(first, second) : compareAscending(second, first);
  }

  public int compareAscending(@Nullable Object first, @Nullable Object second) {
    if (comparator != null) {
      return Unchecked.<Comparator<@Nullable Object>>cast(comparator).compare(first, second);
    }
    if (!(first instanceof Comparable<?>) || second == null) {
      throw unordered(second == null ? null : first);
    }
    return Unchecked.<Comparable<Object>>cast(first).compareTo(second);
  }

  private static SpindleException unordered(@Nullable Object key) {
    String what = key == null ? "A null key" : "A key of class " + key.getClass().getName();
    return new SpindleException(
        what + " has no natural order. Sort with a comparator that handles it.");
  }
}
