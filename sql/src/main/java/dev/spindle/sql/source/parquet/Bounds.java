package dev.spindle.sql.source.parquet;

import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.vector.Values;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a row group's statistics say of one column. Writers leave NaN out of them.
 *
 * @param min boxed, or null if not known
 * @param max boxed, or null if not known
 */
record Bounds(
    @Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
  static final Bounds UNKNOWN = new Bounds(null, null, true, true);
  static final Bounds ALL_NULL = new Bounds(null, null, true, false);

  boolean mayHold(Comparison comparison, @Nullable Object constant) {
    if (!mayHaveValues || constant == null) {
      return false;
    } else if (min == null
        || max == null
        || (constant instanceof Double && comparison.holds(Values.compare(Double.NaN, constant)))) {
      return true;
    }
    int lowest = Integer.signum(Values.compare(min, constant));
    int highest = Integer.signum(Values.compare(max, constant));
    return lowest > highest || IntStream.rangeClosed(lowest, highest).anyMatch(comparison::holds);
  }
}
