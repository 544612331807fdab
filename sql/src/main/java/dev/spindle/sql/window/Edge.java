package dev.spindle.sql.window;

import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.function.Supplier;

/** Finds where each row's frame starts, or where it ends. */
sealed interface Edge extends Serializable {
  /** Is asked for all rows of a task, in order. */
  interface Finder {
    long find(Positions rows, int index) throws Exception;
  }

  Finder open(boolean isEnd, Supplier<RowReader> arguments);

  /** The edge of the partition. */
  record Unbounded() implements Edge {
    @Override
    public Finder open(boolean isEnd, Supplier<RowReader> arguments) {
      return (rows, index) -> (isEnd ? rows.partitionEnd : rows.partitionStart)[index];
    }
  }

  /** The edge of the row's peers. */
  record Peers() implements Edge {
    @Override
    public Finder open(boolean isEnd, Supplier<RowReader> arguments) {
      return (rows, index) -> (isEnd ? rows.peerEnd : rows.peerStart)[index];
    }
  }

  /** Some rows away. */
  record ByRows(long offset) implements Edge {
    @Override
    public Finder open(boolean isEnd, Supplier<RowReader> arguments) {
      return (rows, index) -> {
        long row = rows.first + index;
        long start = rows.partitionStart[index];
        long end = rows.partitionEnd[index];
        long target =
            row + Math.max(start - row - 1, Math.min(offset, end - row)) + (isEnd ? 1 : 0);
        return Math.max(start, Math.min(end, target));
      };
    }
  }

  /** Where the ordering's key passes a limit. Both are arguments, the limit right after the key. */
  record ByValue(int keyArgument, SortKey order) implements Edge {
    @Override
    public Finder open(boolean isEnd, Supplier<RowReader> arguments) {
      RowReader current = arguments.get();
      RowReader ahead = arguments.get();
      return new Finder() {
        private long edge;

        @Override
        public long find(Positions rows, int index) throws Exception {
          int row = current.seek(rows.first + index);
          Vector limits = current.batch().column(keyArgument + 1);
          for (edge = Math.max(edge, rows.partitionStart[index]);
              edge < rows.partitionEnd[index];
              edge++) {
            int candidate = ahead.seek(edge);
            if (order.compare(ahead.batch().column(keyArgument), candidate, limits, row)
                >= (isEnd ? 1 : 0)) {
              break;
            }
          }
          return edge;
        }
      };
    }
  }
}
