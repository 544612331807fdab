package dev.spindle.sql.operator;

import dev.spindle.core.memory.MemoryLease;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.ColumnRef;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.stream.BatchSpill;
import dev.spindle.sql.operator.stream.Reservations;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchCursor;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two halves of an aggregation, between which the groups' states are shuffled. */
public record Aggregator(List<Expression> keys, List<Aggregation> calls) implements Serializable {
  /** A full table with more groups for each row than this has not been worth its lookups. */
  private static final double POOR_SHRINKING = 0.8;

  /** Beyond this, the groups that remain are too large each for splitting to help. */
  private static final int MAX_SPLITS = 4;

  /** The keys, and then each function's state. */
  public List<Type> stateTypes() {
    return Stream.concat(
            keys.stream().map(Expression::type),
            calls.stream().flatMap(call -> call.function().stateTypes().stream()))
        .toList();
  }

  /** The keys among the columns of states. */
  public List<Expression> stateKeys() {
    return ColumnRef.all(Expression.types(keys));
  }

  /**
   * Turns rows into states, and hands them on whenever they take {@code tableBytes}. That limit
   * does not depend on the free memory, so that a rerun adds its doubles in the same order.
   */
  public Cursor<Batch> begin(Cursor<Batch> rows, long tableBytes, RunningTask task) {
    MemoryLease lease = task.memory().lease("partial aggregation");
    return Streams.chain(
        new Callable<>() {
          private boolean grouping = true;

          @Override
          public @Nullable Cursor<Batch> call() throws Exception {
            lease.close();
            GroupTable table = new GroupTable(Aggregator.this);
            long count = 0;
            for (Batch batch = BatchCursor.read(rows);
                batch != null;
                batch = BatchCursor.read(rows)) {
              table.addRows(batch, grouping);
              count += batch.size();
              long bytes = table.bytes();
              lease.cover(bytes);
              if (!grouping || bytes > tableBytes) {
                grouping &= table.size() < POOR_SHRINKING * count;
                break;
              }
            }
            return count == 0 ? null : table.states();
          }
        });
  }

  /** Turns states into results. It must be given all states of a group. */
  public Cursor<Batch> finish(Cursor<Batch> states, RunningTask task) throws Exception {
    return finish(states, 0, task);
  }

  private Cursor<Batch> finish(Cursor<Batch> states, int splits, RunningTask task)
      throws Exception {
    MemoryLease lease = task.memory().lease("aggregation");
    GroupTable table = new GroupTable(this);
    if (keys.isEmpty()) {
      table.addTheOnlyGroup();
    }
    for (Batch batch = BatchCursor.read(states); batch != null; batch = BatchCursor.read(states)) {
      table.mergeStates(batch);
      if (table.size() == 1 || splits == MAX_SPLITS) {
        lease.cover(table.bytes());
      } else if (!Reservations.tryHold(lease, table.bytes())) {
        BatchSpill spill =
            new BatchSpill(BatchSpill.FAN_OUT, task)
                .addByHash(table.states(), stateTypes(), stateKeys(), splits + 1);
        // Going on only when it is read lets go of the table first.
        return Cursor.concat(
            1,
            once -> {
              lease.close();
              spill.addByHash(states, stateTypes(), stateKeys(), splits + 1).finish();
              return Streams.closing(
                  Cursor.concat(
                      BatchSpill.FAN_OUT, part -> finish(spill.read(part), splits + 1, task)),
                  spill);
            });
      }
    }
    return Streams.closing(table.results(), lease);
  }
}
