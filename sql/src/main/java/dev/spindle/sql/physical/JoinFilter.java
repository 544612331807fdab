package dev.spindle.sql.physical;

import dev.spindle.core.lineage.RDD;
import dev.spindle.core.storage.BroadcastHandle;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.key.KeyFilter;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.vector.Batch;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Tells the steps below a join which keys its other side has, so that they drop the other rows as
 * early as they can.
 *
 * @param columns where the keys lie among the columns of the step that it is given to
 */
record JoinFilter(List<Integer> columns, BroadcastHandle<KeyFilter> keys) implements Serializable {
  static final int NOWHERE = -1;

  private static final long TRIAL_ROWS = 16 * Batch.ROWS;
  private static final double WORTHWHILE_SHARE = 0.75;

  /**
   * The same filter for an input, given where each column lies there or that it lies {@link
   * #NOWHERE}.
   */
  Optional<JoinFilter> moved(IntUnaryOperator toInput) {
    List<Integer> moved = columns.stream().map(toInput::applyAsInt).toList();
    return moved.contains(NOWHERE) ? Optional.empty() : Optional.of(new JoinFilter(moved, keys));
  }

  static int columnOf(Expression expression) {
    return expression instanceof ColumnRef column ? column.index() : NOWHERE;
  }

  /**
   * Gives a step's input the filters that can move there, and applies the others to the step's
   * result.
   */
  static RDD<Batch> around(
      List<JoinFilter> filters,
      IntUnaryOperator toInput,
      Function<List<JoinFilter>, RDD<Batch>> step) {
    return applyAll(
        filters.stream().filter(filter -> filter.moved(toInput).isEmpty()).toList(),
        step.apply(moveAll(filters, toInput)));
  }

  static List<JoinFilter> moveAll(List<JoinFilter> filters, IntUnaryOperator toInput) {
    return filters.stream().flatMap(filter -> filter.moved(toInput).stream()).toList();
  }

  static RDD<Batch> applyAll(List<JoinFilter> filters, RDD<Batch> input) {
    RDD<Batch> filtered = input;
    for (JoinFilter filter : filters) {
      filtered =
          Step.transform(filtered, (batches, task) -> Streams.map(batches, filter.new Trial()));
    }
    return filtered;
  }

  /** Gives up on a filter that drops too few rows to pay for itself. */
  private final class Trial implements Streams.Change {
    private final int[] keyColumns = columns.stream().mapToInt(Integer::intValue).toArray();
    private long seen;
    private long kept;
    private int skipped;

    @Override
    public Batch apply(Batch batch) {
      // Now and then it tries again, since a sorted input changes as it goes.
      if (seen > TRIAL_ROWS && kept > WORTHWHILE_SHARE * seen && ++skipped % 16 != 0) {
        return batch;
      }
      Batch rest = keys.value().keep(batch, keyColumns);
      seen += batch.size();
      kept += rest.size();
      return rest;
    }
  }
}
