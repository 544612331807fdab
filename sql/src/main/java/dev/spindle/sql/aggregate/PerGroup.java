package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.BatchBuilder;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Keeps an object for each group, for the functions whose state grows. It passes over nulls. */
final class PerGroup implements Accumulator {
  /** One group's state. Values, states and results are boxed. */
  interface State {
    void add(Object value);

    void merge(Object saved);

    Object save();

    @Nullable Object result();

    long bytes();
  }

  interface Factory extends Serializable {
    State create();
  }

  private final Factory factory;
  private @Nullable State[] states = new State[0];
  private long stateBytes;

  private PerGroup(Factory factory) {
    this.factory = factory;
  }

  static AggregateFunction function(Type result, Type state, Factory factory) {
    return new Bound(result, List.of(state), () -> new PerGroup(factory));
  }

  @Override
  public void resize(int capacity) {
    states = Arrays.copyOf(states, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments, int from, int to) {
    update(groups, arguments.column(0), from, to, State::add);
  }

  @Override
  public void merge(int[] groups, Batch saved) {
    update(groups, saved.column(0), 0, saved.size(), State::merge);
  }

  @Override
  public void writeState(int group, BatchBuilder out, int firstColumn) {
    State state = states[group];
    out.column(firstColumn).add(state == null ? null : state.save());
  }

  @Override
  public void writeResult(int group, VectorBuilder results) {
    State state = states[group];
    results.add((state == null ? factory.create() : state).result());
  }

  @Override
  public long bytes() {
    return (long) Long.BYTES * states.length + stateBytes;
  }

  private void update(
      int[] groups, Vector column, int from, int to, BiConsumer<State, Object> change) {
    for (int row = from; row < to; row++) {
      Object value = column.get(row);
      if (value != null) {
        State state = states[groups[row]];
        if (state == null) {
          state = factory.create();
          states[groups[row]] = state;
        } else {
          stateBytes -= state.bytes();
        }
        change.accept(state, value);
        stateBytes += state.bytes();
      }
    }
  }
}
