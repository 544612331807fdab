package dev.spindle.core.shuffle;

import dev.spindle.core.function.Mapper;
import dev.spindle.core.function.Merger;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How one key's values are combined.
 *
 * @param create makes a combiner of a key's first value; null where values are their own combiners,
 *     which lets a map task stop combining when that does not pay
 */
public record Aggregation<V, C>(
    @Nullable Mapper<V, C> create, Merger<C, V, C> mergeValue, Merger<C, C, C> mergeCombiners)
    implements Serializable {
  public static <V> Aggregation<V, V> reducing(Merger<V, V, V> function) {
    return new Aggregation<>(null, function, function);
  }

  /** The aggregation that merges this one's partial results. */
  public Aggregation<C, C> ofCombiners() {
    return reducing(mergeCombiners);
  }
}
