package dev.spindle.core.partition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Partitions by sorted, inclusive upper bounds. Equality covers the bounds and the order. */
public record ByRange(List<?> bounds, KeyOrder order) implements KeyPartitioner {
  @Override
  public int numPartitions() {
    return bounds.size() + 1;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (order.compareAscending(key, bounds.get(middle)) > 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return order.ascending() ? low : bounds.size() - low;
  }
}
