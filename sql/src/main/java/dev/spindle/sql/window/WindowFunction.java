package dev.spindle.sql.window;

import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.function.Supplier;

/** A window function, bound to its frame and the types of its arguments. */
@FunctionalInterface
public interface WindowFunction extends Serializable {
  /** Each reader that the supplier makes moves on its own. */
  Evaluator open(Supplier<RowReader> arguments);

  /** Is given all rows of a task, in order. */
  @FunctionalInterface
  interface Evaluator {
    Vector evaluate(Positions rows) throws Exception;
  }
}
