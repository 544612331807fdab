package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/** The functions whose result is one of the values that they were given. */
public final class Picks {
  private Picks() {}

  /** The value of the one row that a filter keeps. */
  public static Aggregation only(Expression value, Expression filter) {
    return new Aggregation(
        "first", positional(value.type(), Rule.FIRST, false), List.of(value), false, filter);
  }

  enum Rule {
    FIRST,
    LAST
  }

  static AggregateFunction positional(Type type, Rule rule, boolean ignoreNulls) {
    return new Bound(
        type, List.of(type, Type.BOOLEAN), () -> new Positional(type, rule, ignoreNulls));
  }

  /** The smallest value for a sign of -1, and the largest for 1. */
  static AggregateFunction extreme(Type type, int sign) {
    return new Bound(type, List.of(type), () -> new Extreme(List.of(type), sign));
  }

  /** The value at the smallest or largest ordering. */
  static AggregateFunction extremeBy(Type value, Type ordering, int sign) {
    return new Bound(
        value, List.of(value, ordering), () -> new Extreme(List.of(value, ordering), sign));
  }

  private static final class Positional implements Accumulator {
    private final Slots values;
    private final Rule rule;
    private final boolean ignoreNulls;
    private boolean[] seen = new boolean[0];

    Positional(Type type, Rule rule, boolean ignoreNulls) {
      this.values = new Slots(type);
      this.rule = rule;
      this.ignoreNulls = ignoreNulls;
    }

    @Override
    public void resize(int capacity) {
      values.resize(capacity);
      seen = Arrays.copyOf(seen, capacity);
    }

    @Override
    public void add(int[] groups, Batch arguments, int from, int to) {
      Vector column = arguments.column(0);
      for (int row = from; row < to; row++) {
        if (!ignoreNulls || !column.isNull(row)) {
          offer(groups[row], column, row);
        }
      }
    }

    @Override
    public void merge(int[] groups, Batch states) {
      long[] hadRows = ((LongVector) states.column(1)).values();
      for (int row = 0; row < states.size(); row++) {
        if (hadRows[row] != 0) {
          offer(groups[row], states.column(0), row);
        }
      }
    }

    @Override
    public void writeState(int group, BatchBuilder states, int firstColumn) {
      values.write(group, states.column(firstColumn));
      ((LongBuilder) states.column(firstColumn + 1)).addLong(seen[group] ? 1 : 0);
    }

    @Override
    public void writeResult(int group, VectorBuilder results) {
      values.write(group, results);
    }

    @Override
    public long bytes() {
      return values.bytes() + seen.length;
    }

    private void offer(int group, Vector column, int row) {
      if (!seen[group] || rule == Rule.LAST) {
        values.set(group, column, row);
        seen[group] = true;
      }
    }
  }

  /** Keeps all columns of the row whose last column is the most extreme. */
  private static final class Extreme implements Accumulator {
    private final Slots[] kept;
    private final int sign;

    Extreme(List<Type> types, int sign) {
      this.kept = types.stream().map(Slots::new).toArray(Slots[]::new);
      this.sign = sign;
    }

    @Override
    public void resize(int capacity) {
      for (Slots slots : kept) {
        slots.resize(capacity);
      }
    }

    @Override
    public void add(int[] groups, Batch arguments, int from, int to) {
      Slots best = kept[kept.length - 1];
      Vector ordering = arguments.column(kept.length - 1);
      // Of rows that tie, min_by and max_by give the last, as Spark's do.
      int margin = kept.length > 1 ? 0 : 1;
      for (int row = from; row < to; row++) {
        int group = groups[row];
        if (!ordering.isNull(row)
            && (best.isNull(group)
                || Integer.signum(best.compare(ordering, row, group)) * sign >= margin)) {
          for (int column = 0; column < kept.length; column++) {
            kept[column].set(group, arguments.column(column), row);
          }
        }
      }
    }

    @Override
    public void merge(int[] groups, Batch states) {
      add(groups, states, 0, states.size());
    }

    @Override
    public void writeState(int group, BatchBuilder states, int firstColumn) {
      for (int column = 0; column < kept.length; column++) {
        kept[column].write(group, states.column(firstColumn + column));
      }
    }

    @Override
    public void writeResult(int group, VectorBuilder results) {
      kept[0].write(group, results);
    }

    @Override
    public long bytes() {
      return Arrays.stream(kept).mapToLong(Slots::bytes).sum();
    }
  }
}
