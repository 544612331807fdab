package dev.spindle.sql.window;

import dev.spindle.sql.aggregate.Accumulator;
import dev.spindle.sql.aggregate.AggregateFunction;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Applies an aggregate function to each row's frame. While frames start at the same row, one group
 * takes in only the new rows, so whole-partition and running frames read each row once.
 */
final class Framed implements WindowFunction.Evaluator {
  private static final int GROUPS = 1024;

  private final AggregateFunction function;
  private final int[] ownArguments;
  private final RowReader reader;
  private final Edge.Finder starts;
  private final Edge.Finder ends;
  private Accumulator accumulator;
  private int[] groups = new int[Batch.ROWS];
  private int group = -1;
  private long groupStart = -1;
  private long groupEnd;
  private @Nullable Batch source;
  private Batch values = Batch.of(List.of(), 0);

  /** The function's own arguments come first; the edges may have more. */
  Framed(
      AggregateFunction function,
      int argumentCount,
      Edge start,
      Edge end,
      Supplier<RowReader> arguments) {
    this.function = function;
    this.ownArguments = Rows.range(0, argumentCount);
    this.reader = arguments.get();
    this.starts = start.open(false, arguments);
    this.ends = end.open(true, arguments);
    this.accumulator = newAccumulator(function);
  }

  @Override
  public Vector evaluate(Positions rows) throws Exception {
    VectorBuilder results = VectorBuilder.of(function.type().layout(), rows.size());
    int[] resultOfRow = new int[rows.size()];
    for (int index = 0; index < rows.size(); index++) {
      long start = starts.find(rows, index);
      long end = Math.max(start, ends.find(rows, index));
      if (index == 0 || start != groupStart || end != groupEnd) {
        if (start != groupStart || end < groupEnd) {
          beginGroup(start);
        }
        extendTo(end);
        accumulator.writeResult(group, results);
      }
      resultOfRow[index] = results.size() - 1;
    }
    return results.build().gather(resultOfRow, rows.size());
  }

  private static Accumulator newAccumulator(AggregateFunction function) {
    Accumulator fresh = function.newAccumulator();
    fresh.resize(GROUPS);
    return fresh;
  }

  private void beginGroup(long start) {
    if (++group == GROUPS || accumulator.bytes() > Batch.BYTES) {
      accumulator = newAccumulator(function);
      group = 0;
    }
    groupStart = start;
    groupEnd = start;
  }

  private void extendTo(long end) throws Exception {
    while (groupEnd < end) {
      int from = reader.seek(groupEnd);
      if (reader.batch() != source) {
        source = reader.batch();
        values = source.project(ownArguments);
        groups = groups.length < values.size() ? new int[values.size()] : groups;
      }
      int to = (int) Math.min(values.size(), from + end - groupEnd);
      Arrays.fill(groups, from, to, group);
      accumulator.add(groups, values, from, to);
      groupEnd += to - from;
    }
  }
}
