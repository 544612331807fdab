package dev.spindle.sql.aggregate;

import dev.spindle.sql.type.Type;
import java.io.Serializable;
import java.util.List;

/** An {@link AggregateFunction} made of its parts. */
record Bound(Type type, List<Type> stateTypes, Factory factory) implements AggregateFunction {
  interface Factory extends Serializable {
    Accumulator create();
  }

  @Override
  public Accumulator newAccumulator() {
    return factory.create();
  }
}
