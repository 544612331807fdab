package dev.spindle.core.shuffle;

import dev.spindle.core.pipeline.Specializer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combiner of each key in a {@link KeyTable}. */
abstract class Combiners {
  static Combiners create(KeyTable keys, Aggregation<?, ?> aggregation, CombineBuffer owner) {
    return Specializer.create(
        Combiners.class, FlatCombiners.class, owner, aggregation.mergeValue(), keys, aggregation);
  }

  /** Merges each value into the combiner of its id. New ids must come in order. */
  abstract void mergeAll(int[] ids, @Nullable Object[] values, int count) throws Exception;

  /** Merges a value into a combiner that exists. */
  abstract void mergeInto(int id, Object value) throws Exception;

  abstract @Nullable Object get(int id);

  /** The combiners that take memory outside the table. */
  abstract List<?> objects();

  /** A sample of the keys is likely to miss a hot one, but that is often the last one merged. */
  abstract boolean isLastMergedBulky();

  abstract void clear();
}
