package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.util.List;

/** An aggregate function, bound to the types of its arguments. */
public interface AggregateFunction extends Serializable {
  Type type();

  /** The columns in which a group's unfinished state is shuffled or spilled. */
  List<Type> stateTypes();

  Accumulator newAccumulator();

  /** The result for no rows. If it is not null, then no result is. */
  default Literal ofNoRows() {
    Accumulator accumulator = newAccumulator();
    accumulator.resize(1);
    VectorBuilder result = VectorBuilder.of(type().layout(), 1);
    accumulator.writeResult(0, result);
    return new Literal(result.build().get(0), type());
  }
}
