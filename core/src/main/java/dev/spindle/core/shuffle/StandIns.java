package dev.spindle.core.shuffle;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One side of a grouping that comes from the same stage. Values that should not be encoded are
 * grouped as small stand-ins and put back afterwards: all those of a partition that is cached as
 * objects, and else the groups of hot keys, which are on disk and may be larger than memory.
 */
final class StandIns {
  private record HotGroup(int index) {}

  private final int side;
  private final Cursor<?> pairs;
  private final @Nullable List<?> cachedPairs;
  private final List<SpilledValues> hotGroups = new ArrayList<>();

  StandIns(int side, Cursor<?> pairs) {
    this.side = side;
    this.pairs = pairs;
    this.cachedPairs = pairs.backingList();
  }

  /** The pairs to encode. */
  Cursor<?> substituted() {
    return cachedPairs == null ? pairs.map(this::withoutHotGroup) : positionsIn(cachedPairs);
  }

  /** Puts the values back in the groups. All pairs must have been read. */
  Cursor<Tuple2<Object, Iterable<?>[]>> restored(Cursor<Tuple2<Object, Iterable<?>[]>> groups) {
    return cachedPairs == null && hotGroups.isEmpty() ? groups : groups.map(this::restoreGroup);
  }

  private Object withoutHotGroup(Object pair) {
    if (pair instanceof Tuple2<?, ?> keyed && keyed._2() instanceof SpilledValues hot) {
      hotGroups.add(hot);
      return new Tuple2<>(keyed._1(), new HotGroup(hotGroups.size() - 1));
    }
    return pair;
  }

  private static Cursor<?> positionsIn(List<?> cached) {
    return new Cursor<>() {
      private int position;

      @Override
      public Object next() {
        return position == cached.size()
            ? END
            : new Tuple2<>(PairSink.asPair(cached.get(position))._1(), position++);
      }
    };
  }

  private Tuple2<Object, Iterable<?>[]> restoreGroup(Tuple2<Object, Iterable<?>[]> group) {
    Iterable<?> standIns = group._2()[side];
    if (standIns instanceof SpilledValues spilled) {
      group._2()[side] = spilled.map(this::restoreValue);
    } else {
      Unchecked.<List<Object>>cast(standIns).replaceAll(this::restoreValue);
    }
    return group;
  }

  private Object restoreValue(Object standIn) {
    if (cachedPairs != null) {
      return PairSink.asPair(cachedPairs.get((Integer) standIn))._2();
    }
    return standIn instanceof HotGroup hot ? hotGroups.get(hot.index()) : standIn;
  }
}
