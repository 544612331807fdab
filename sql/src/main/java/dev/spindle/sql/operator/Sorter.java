package dev.spindle.sql.operator;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.key.RowOrder;
import dev.spindle.sql.operator.stream.BatchSpill;
import dev.spindle.sql.operator.stream.Reservations;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Sorts batches, stably. Rows that do not fit memory go to disk in sorted runs, which are merged.
 */
public final class Sorter {
  /** A merge holds a batch of each run. */
  private static final int MAX_RUNS = 24;

  private final List<Type> types;
  private final List<SortKey> keys;
  private final RunningTask task;

  /** How many of the first runs are merges of others. */
  private int mergedRuns;

  public Sorter(List<Type> types, List<SortKey> keys, RunningTask task) {
    this.types = types;
    this.keys = keys;
    this.task = task;
  }

  public Cursor<Batch> sort(Cursor<Batch> input) throws Exception {
    return first(Long.MAX_VALUE, input);
  }

  /** Gives only the first rows, and holds few more than those at a time. */
  public Cursor<Batch> first(long count, Cursor<Batch> batches) throws Exception {
    Cursor<Batch> input = Streams.bounded(batches);
    MemoryLease lease = task.memory().lease("sort");
    List<BatchSpill> runs = new ArrayList<>();
    BatchBuilder buffer = new BatchBuilder(types, 0);
    Batch lastWanted = null;
    for (Batch batch = BatchCursor.read(input); batch != null; batch = BatchCursor.read(input)) {
      buffer.addAll(lastWanted == null ? batch : before(lastWanted, batch));
      if (count > 0 && (buffer.size() - Batch.ROWS) / 2 >= count) {
        buffer = copy(sorted(buffer, count));
        lastWanted = keysOf(buffer.build().slice(buffer.size() - 1, buffer.size()));
      }
      if (!Reservations.tryHold(
          lease, buffer.bytes() + (long) RowOrder.BYTES_PER_ROW / 2 * buffer.size())) {
        runs.add(BatchSpill.of(sorted(buffer, count), task));
        buffer = new BatchBuilder(types, 0);
        lease.close();
        mergeIfMany(runs);
      }
    }
    if (runs.isEmpty()) {
      return Streams.closing(sorted(buffer, count), lease);
    }
    runs.add(BatchSpill.of(sorted(buffer, count), task));
    lease.close();
    return Streams.limit(merge(runs), 0, count);
  }

  private Batch keysOf(Batch batch) {
    return Expression.evaluateAll(SortKey.expressions(keys), batch);
  }

  private Cursor<Batch> sorted(BatchBuilder buffer, long count) {
    int[] order = RowOrder.sort(keys, keysOf(buffer.build()), task);
    return Streams.cut(
        buffer.build(), buffer.bytes(), order, 0, (int) Math.min(count, order.length));
  }

  private BatchBuilder copy(Cursor<Batch> batches) throws Exception {
    BatchBuilder copy = new BatchBuilder(types, 0);
    for (Batch batch = BatchCursor.read(batches);
        batch != null;
        batch = BatchCursor.read(batches)) {
      copy.addAll(batch);
    }
    return copy;
  }

  private Batch before(Batch bound, Batch batch) {
    Batch values = keysOf(batch);
    int[] rows = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (RowOrder.compare(keys, values, row, bound, 0) < 0) {
        rows[count++] = row;
      }
    }
    return batch.select(rows, count);
  }

  /** Leaves the large runs of earlier merges alone, until those are half of all. */
  private void mergeIfMany(List<BatchSpill> runs) throws Exception {
    if (runs.size() == MAX_RUNS) {
      mergedRuns = mergedRuns % (MAX_RUNS / 2) + 1;
      List<BatchSpill> later = runs.subList(mergedRuns - 1, MAX_RUNS);
      BatchSpill joined = BatchSpill.of(merge(List.copyOf(later)), task);
      later.clear();
      runs.add(joined);
    }
  }

  /**
   * In each round, the run whose batch ends earliest sets a bound. The rows of all runs up to that
   * bound are sorted together, which is quicker than choosing them one by one.
   */
  private Cursor<Batch> merge(List<BatchSpill> spills) throws Exception {
    List<Run> runs = new ArrayList<>();
    for (BatchSpill spill : spills) {
      runs.add(new Run(Streams.closing(spill.read(0), spill)));
    }
    return Streams.chain(
        () -> {
          for (Run run : runs) {
            run.refill();
          }
          runs.removeIf(run -> run.rows.size() == 0);
          return runs.isEmpty() ? null : sorted(takeRound(runs), Long.MAX_VALUE);
        });
  }

  private BatchBuilder takeRound(List<Run> runs) {
    Run earliest =
        Collections.min(
            runs,
            (first, second) ->
                RowOrder.compare(
                    keys,
                    first.values,
                    first.values.size() - 1,
                    second.values,
                    second.values.size() - 1));
    Batch bound = earliest.values;
    BatchBuilder round = new BatchBuilder(types, Batch.ROWS);
    boolean takesTies = true;
    for (Run run : runs) {
      int end =
          Math.max(
              run.taken,
              RowOrder.countBefore(keys, run.values, bound, bound.size() - 1, takesTies));
      round.addRows(run.rows, Rows.first(end), run.taken, end);
      run.taken = end;
      takesTies &= run != earliest;
    }
    return round;
  }

  private final class Run {
    private final Cursor<Batch> batches;
    private Batch rows = Batch.of(List.of(), 0);
    private Batch values = rows;
    private int taken;

    Run(Cursor<Batch> batches) {
      this.batches = batches;
    }

    /** Leaves no rows at the end. */
    void refill() throws Exception {
      if (taken == rows.size()) {
        Batch next = BatchCursor.read(batches);
        rows = next == null ? Batch.of(List.of(), 0) : next;
        values = next == null ? rows : keysOf(next);
        taken = 0;
      }
    }
  }
}
