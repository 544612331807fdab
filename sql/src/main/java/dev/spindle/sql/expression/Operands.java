package dev.spindle.sql.expression;

import dev.spindle.sql.vector.Batch;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.List;

/** Evaluates the arguments of a function that yields null wherever one of them is null. */
public final class Operands {
  private Operands() {}

  /**
   * An argument cannot fail on a row that an earlier one has made null. It is still tried on all
   * rows first, since choosing the others costs more than it saves.
   */
  public static Vector[] evaluate(List<Expression> arguments, Batch batch) {
    Vector[] values = new Vector[arguments.size()];
    for (int index = 0; index < values.length; index++) {
      try {
        values[index] = arguments.get(index).evaluate(batch);
      } catch (RuntimeException e) {
        boolean[] settled = null;
        for (int earlier = 0; earlier < index; earlier++) {
          settled = Vector.eitherNull(settled, values[earlier].nulls(), batch.size());
        }
        if (settled == null) {
          throw e;
        }
        values[index] = evaluateUnless(settled, arguments.get(index), batch);
      }
    }
    return values;
  }

  private static Vector evaluateUnless(boolean[] settled, Expression argument, Batch batch) {
    int[] open = new int[batch.size()];
    int[] places = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (!settled[row]) {
        open[count++] = row;
        places[row] = count;
      }
    }
    VectorBuilder values = VectorBuilder.of(argument.type().layout(), count + 1);
    values.addNull();
    if (count > 0) {
      values.addAll(argument.evaluate(batch.select(open, count)), count);
    }
    return values.build().gather(places, batch.size());
  }
}
