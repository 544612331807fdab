package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.util.List;
import scala.Tuple2;

/**
 * A side of a grouping whose pairs are already objects in the cache. Each value is grouped as its
 * position in the cached list, and so is neither encoded nor copied.
 */
record ResidentValues(int side, List<?> pairs) {
  /** The keys, each with its position. */
  Cursor<?> positions() {
    return new Cursor<>() {
      private int position;

      @Override
      public Object next() {
        return position == pairs.size()
            ? END
            : new Tuple2<>(PairSink.asPair(pairs.get(position))._1(), position++);
      }
    };
  }

  /** Puts the values back in a group. */
  Tuple2<Object, Iterable<?>[]> resolve(Tuple2<Object, Iterable<?>[]> group) {
    Iterable<?> positions = group._2()[side];
    if (positions instanceof SpilledValues spilled) {
      group._2()[side] = spilled.map(this::valueAt);
    } else {
      Unchecked.<List<Object>>cast(positions).replaceAll(this::valueAt);
    }
    return group;
  }

  private Object valueAt(Object position) {
    return PairSink.asPair(pairs.get((Integer) position))._2();
  }
}
