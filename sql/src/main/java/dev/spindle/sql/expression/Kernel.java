package dev.spindle.sql.expression;

import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.util.List;

/**
 * What a {@link Call} computes. It is given its arguments unevaluated, so that it can evaluate one
 * on only some rows, and never keeps them: plans replace them with others of the same types.
 */
@FunctionalInterface
public interface Kernel extends Serializable {
  Vector evaluate(List<Expression> arguments, Batch batch);

  /**
   * A kernel whose values depend on the partition gives one that starts at this one's first row.
   */
  default Kernel forPartition(int partition) {
    return this;
  }
}
