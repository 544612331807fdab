package dev.spindle.sql.operator.join;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Batch;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a join computes, and which of its sides is built into a table.
 *
 * @param nullSafe the positions of the keys in which null matches null
 * @param residual what a pair with equal keys must also meet, over the left and then the right
 *     columns
 * @param givesPairs whether rows have the columns of both sides, or else only the left
 */
public record JoinSpec(
    Side left,
    Side right,
    Set<Integer> nullSafe,
    List<Expression> residual,
    boolean givesPairs,
    boolean buildsLeft)
    implements Serializable {

  /** Which of a side's rows come out once each, apart from any pairs. */
  public enum Keep {
    NONE,
    MATCHED,
    UNMATCHED
  }

  /** One input. Its keys read its own columns. */
  public record Side(List<Type> types, List<Expression> keys, Keep keep) implements Serializable {
    public Batch keysOf(Batch rows) {
      return Expression.evaluateAll(keys, rows);
    }
  }

  public JoinSpec building(boolean theLeft) {
    return new JoinSpec(left, right, nullSafe, residual, givesPairs, theLeft);
  }

  public Side build() {
    return buildsLeft ? left : right;
  }

  public Side probe() {
    return buildsLeft ? right : left;
  }

  /** Whether tasks can share one table: none needs to know which of its rows the others matched. */
  public boolean canBroadcast() {
    return build().keep() == Keep.NONE;
  }

  Batch pairs(Batch probeRows, Batch buildRows) {
    return buildsLeft ? buildRows.beside(probeRows) : probeRows.beside(buildRows);
  }
}
