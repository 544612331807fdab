package dev.spindle.sql.window;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** The functions that give the value of their first argument at another row. */
final class Lookups {
  private static final long NONE = -1;

  private Lookups() {}

  /**
   * The value some rows on, or back, and else the second argument.
   *
   * @param ignoreNulls whether rows with a null value are not counted
   */
  static WindowFunction shifted(Type type, long offset, boolean ignoreNulls) {
    return arguments -> {
      Edge.Finder finder =
          ignoreNulls && offset != 0
              ? new NotNull(offset, arguments.get())
              : (rows, index) -> {
                long row = rows.first + index + offset;
                return row >= rows.partitionStart[index] && row < rows.partitionEnd[index]
                    ? row
                    : NONE;
              };
      return copy(type, finder, arguments);
    };
  }

  /** The nth value of the frame, counted from 1, and else the second argument. */
  static WindowFunction nth(Type type, long n, boolean ignoreNulls, Edge start, Edge end) {
    return arguments ->
        copy(
            type,
            new Nth(
                n,
                ignoreNulls,
                start.open(false, arguments),
                end.open(true, arguments),
                arguments.get()),
            arguments);
  }

  private static WindowFunction.Evaluator copy(
      Type type, Edge.Finder finder, Supplier<RowReader> arguments) {
    RowReader current = arguments.get();
    RowReader other = arguments.get();
    return rows -> {
      VectorBuilder results = VectorBuilder.of(type.layout(), rows.size());
      int[] place = new int[1];
      for (int index = 0; index < rows.size(); index++) {
        long found = finder.find(rows, index);
        place[0] = found == NONE ? current.seek(rows.first + index) : other.seek(found);
        results.addRows(
            found == NONE ? current.batch().column(1) : other.batch().column(0), place, 0, 1);
      }
      return results.build();
    };
  }

  private static boolean isNullAt(RowReader reader, long row) throws Exception {
    int place = reader.seek(row);
    return reader.batch().column(0).isNull(place);
  }

  /** Keeps the nearest rows that have a value, on one side of the current row. */
  private static final class NotNull implements Edge.Finder {
    private final Deque<Long> nearest = new ArrayDeque<>();
    private final long offset;
    private final RowReader reader;
    private long unread;

    NotNull(long offset, RowReader reader) {
      this.offset = offset;
      this.reader = reader;
    }

    @Override
    public long find(Positions rows, int index) throws Exception {
      long row = rows.first + index;
      long earliest = offset < 0 ? rows.partitionStart[index] : row + 1;
      unread = Math.max(unread, earliest);
      nearest.removeIf(known -> known < earliest);
      long end = offset < 0 ? row : rows.partitionEnd[index];
      for (; unread < end && (offset < 0 || nearest.size() < offset); unread++) {
        if (!isNullAt(reader, unread)) {
          nearest.addLast(unread);
        }
      }
      if (nearest.size() > Math.abs(offset)) {
        nearest.removeFirst();
      }
      if (nearest.size() < Math.abs(offset)) {
        return NONE;
      }
      return offset < 0 ? nearest.getFirst() : nearest.getLast();
    }
  }

  /** Goes on counting while frames start at the same row. */
  private static final class Nth implements Edge.Finder {
    private final long n;
    private final boolean ignoreNulls;
    private final Edge.Finder starts;
    private final Edge.Finder ends;
    private final RowReader reader;
    private long countedFrom = NONE;
    private long unread;
    private long counted;

    Nth(long n, boolean ignoreNulls, Edge.Finder starts, Edge.Finder ends, RowReader reader) {
      this.n = n;
      this.ignoreNulls = ignoreNulls;
      this.starts = starts;
      this.ends = ends;
      this.reader = reader;
    }

    @Override
    public long find(Positions rows, int index) throws Exception {
      long start = starts.find(rows, index);
      long end = ends.find(rows, index);
      if (start != countedFrom) {
        countedFrom = start;
        unread = start;
        counted = 0;
      }
      for (; counted < n && unread < end; unread++) {
        counted += ignoreNulls && isNullAt(reader, unread) ? 0 : 1;
      }
      return counted == n ? unread - 1 : NONE;
    }
  }
}
