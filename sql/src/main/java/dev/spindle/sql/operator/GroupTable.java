package dev.spindle.sql.operator;

import dev.spindle.core.pipeline.Cursor;
import dev.spindle.sql.aggregate.Accumulator;
import dev.spindle.sql.aggregate.Aggregation;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.operator.key.KeyIndex;
import dev.spindle.sql.operator.stream.Streams;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.BatchCursor;
import dev.spindle.sql.vector.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of an aggregation, with their keys and each function's state. */
final class GroupTable {
  private final Aggregator spec;
  private final KeyIndex index;
  private final BatchBuilder keys;
  private final Accumulator[] accumulators;
  private int capacity;

  GroupTable(Aggregator spec) {
    this.spec = spec;
    this.index = new KeyIndex(spec.keys().size());
    this.keys = new BatchBuilder(Expression.types(spec.keys()), 0);
    this.accumulators =
        spec.calls().stream()
            .map(call -> call.function().newAccumulator())
            .toArray(Accumulator[]::new);
  }

  int size() {
    return keys.size();
  }

  long bytes() {
    return index.bytes()
        + keys.bytes()
        + Arrays.stream(accumulators).mapToLong(Accumulator::bytes).sum();
  }

  /** Without {@code grouped}, each row becomes a group of its own, which takes no lookup. */
  void addRows(Batch rows, boolean grouped) {
    Batch values = Expression.evaluateAll(spec.keys(), rows);
    int[] groups =
        admit(values, grouped ? index.add(values) : Rows.range(size(), size() + rows.size()));
    for (int call = 0; call < accumulators.length; call++) {
      Aggregation aggregation = spec.calls().get(call);
      Expression filter = aggregation.filter();
      Batch counted = rows;
      int[] countedGroups = groups;
      if (filter != null) {
        int[] kept = new int[rows.size()];
        counted = rows.select(kept, Rows.whereTrue(filter.evaluate(rows), rows.size(), kept));
        countedGroups = Rows.pick(groups, kept, counted.size());
      }
      accumulators[call].add(
          countedGroups,
          Expression.evaluateAll(aggregation.arguments(), counted),
          0,
          counted.size());
    }
  }

  void mergeStates(Batch states) {
    int column = spec.keys().size();
    Batch values = states.project(Rows.range(0, column));
    int[] groups = admit(values, index.add(values));
    for (int call = 0; call < accumulators.length; call++) {
      int width = spec.calls().get(call).function().stateTypes().size();
      accumulators[call].merge(groups, states.project(Rows.range(column, column + width)));
      column += width;
    }
  }

  /** Makes the one group of an aggregation without keys, which has a result even for no rows. */
  void addTheOnlyGroup() {
    Batch noKeys = Batch.of(List.of(), 1);
    admit(noKeys, index.add(noKeys));
  }

  /** Gives the keys, and then each function's state. */
  Cursor<Batch> states() {
    List<Type> types = spec.stateTypes().subList(spec.keys().size(), spec.stateTypes().size());
    return read(
        types,
        (from, to, out) -> {
          int column = 0;
          for (int call = 0; call < accumulators.length; call++) {
            for (int group = from; group < to; group++) {
              accumulators[call].writeState(group, out, column);
            }
            column += spec.calls().get(call).function().stateTypes().size();
          }
        });
  }

  /** Gives the keys, and then each function's result. */
  Cursor<Batch> results() {
    return read(
        spec.calls().stream().map(Aggregation::type).toList(),
        (from, to, out) -> {
          for (int call = 0; call < accumulators.length; call++) {
            for (int group = from; group < to; group++) {
              accumulators[call].writeResult(group, out.column(call));
            }
          }
        });
  }

  private interface Writer {
    void write(int from, int to, BatchBuilder out);
  }

  private Cursor<Batch> read(List<Type> types, Writer writer) {
    int step = Streams.rowsPerBatch(size(), bytes());
    Batch allKeys = keys.build();
    return new BatchCursor() {
      private int next;

      @Override
      protected @Nullable Batch produce() {
        int from = next;
        next += Math.min(step, allKeys.size() - from);
        if (from == next) {
          return null;
        }
        BatchBuilder out = new BatchBuilder(types, next - from);
        writer.write(from, next, out);
        return allKeys.slice(from, next).beside(Batch.of(out.build().columns(), next - from));
      }
    };
  }

  /** Keeps the key of each row that is the first of its group. */
  private int[] admit(Batch values, int[] groups) {
    if (groups.length > 0 && (index.size() > size() || groups[0] >= size())) {
      int[] firsts = new int[groups.length];
      int count = 0;
      for (int row = 0; row < groups.length; row++) {
        firsts[count] = row;
        count += groups[row] == size() + count ? 1 : 0;
      }
      keys.addRows(values, firsts, 0, count);
    }
    if (size() > capacity) {
      capacity = Math.max(size(), capacity + capacity / 2);
      for (Accumulator accumulator : accumulators) {
        accumulator.resize(capacity);
      }
    }
    return groups;
  }
}
