package dev.spindle.sql.operator;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Rows;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.window.Positions;
import dev.spindle.sql.window.RowReader;
import dev.spindle.sql.window.WindowCall;
import dev.spindle.sql.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a column for each window function to rows that are sorted by partition and ordering. */
public final class Windower extends BatchCursor {
  /** How a row differs from the one before it. */
  private static final long NEW_PEERS = 1;

  private static final long NEW_PARTITION = 2;

  private final List<SortKey> keys;
  private final int partitionKeys;
  private final RowStore store;
  private final RowReader passing;
  private final Span partition;
  private final Span peers;
  private final List<WindowFunction.Evaluator> evaluators = new ArrayList<>();
  private @Nullable Batch previousKeys;
  private long next;

  /**
   * The rows are sorted by the keys, of which the first {@code partitionKeys} make the partitions.
   */
  public Windower(
      Cursor<Batch> sorted,
      int width,
      List<SortKey> keys,
      int partitionKeys,
      List<WindowCall> calls,
      RunningTask task) {
    this.keys = keys;
    this.partitionKeys = partitionKeys;
    List<Expression> arguments =
        calls.stream().flatMap(call -> call.arguments().stream()).distinct().toList();
    this.store =
        new RowStore(
            Streams.map(
                sorted,
                batch ->
                    batch.beside(Expression.evaluateAll(arguments, batch)).beside(changes(batch))),
            task);
    this.passing = store.reader(Rows.range(0, width));
    this.partition = new Span(NEW_PARTITION, store.reader(new int[] {width + arguments.size()}));
    this.peers = new Span(NEW_PEERS, store.reader(new int[] {width + arguments.size()}));
    for (WindowCall call : calls) {
      int[] columns =
          call.arguments().stream()
              .mapToInt(argument -> width + arguments.indexOf(argument))
              .toArray();
      evaluators.add(call.function().open(() -> store.reader(columns)));
    }
  }

  @Override
  protected @Nullable Batch produce() throws Exception {
    store.releaseBefore(next == partition.end ? next : partition.start);
    if (!store.has(next)) {
      store.close();
      return null;
    }
    int place = passing.seek(next);
    Batch rows = passing.batch().slice(place, passing.batch().size());
    Positions positions = new Positions(next, rows.size());
    for (int index = 0; index < rows.size(); index++, next++) {
      partition.moveTo(next);
      peers.moveTo(next);
      positions.set(index, partition.start, partition.end, peers.start, peers.end);
    }
    List<Vector> results = new ArrayList<>();
    for (WindowFunction.Evaluator evaluator : evaluators) {
      results.add(evaluator.evaluate(positions));
    }
    return rows.beside(Batch.of(results, rows.size()));
  }

  private Batch changes(Batch batch) {
    Batch values = Expression.evaluateAll(SortKey.expressions(keys), batch);
    long[] changes = new long[batch.size()];
    for (int key = keys.size() - 1; key >= 0; key--) {
      SortKey order = keys.get(key);
      Vector column = values.column(key);
      long change = key < partitionKeys ? NEW_PARTITION : NEW_PEERS;
      if (previousKeys != null
          && order.compare(column, 0, previousKeys.column(key), previousKeys.size() - 1) != 0) {
        changes[0] = change;
      }
      for (int row = 1; row < changes.length; row++) {
        changes[row] = order.compare(column, row, column, row - 1) == 0 ? changes[row] : change;
      }
    }
    previousKeys = values;
    return Batch.of(List.of(new LongVector(changes, null)), batch.size());
  }

  /** The current partition, or the current peers. */
  private final class Span {
    private final long endingChange;
    private final RowReader changes;
    private long start;
    private long end;

    Span(long endingChange, RowReader changes) {
      this.endingChange = endingChange;
      this.changes = changes;
    }

    void moveTo(long row) throws Exception {
      if (row < end) {
        return;
      }
      start = row;
      for (end = row + 1; store.has(end); ) {
        int place = changes.seek(end);
        long[] values = ((LongVector) changes.batch().column(0)).values();
        for (int size = changes.batch().size(); place < size; place++, end++) {
          if (values[place] >= endingChange) {
            return;
          }
        }
      }
    }
  }
}
