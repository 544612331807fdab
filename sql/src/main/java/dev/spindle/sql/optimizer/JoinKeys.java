package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A join's condition, taken apart. Each key reads its own side's columns.
 *
 * @param nullSafe the positions of the keys in which null matches null
 * @param residual the other conditions, over the left and then the right columns
 */
public record JoinKeys(
    List<Expression> left,
    List<Expression> right,
    Set<Integer> nullSafe,
    List<Expression> residual) {
  public static JoinKeys of(List<Expression> conditions, int leftWidth) {
    JoinKeys keys =
        new JoinKeys(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>());
    for (Expression condition : conditions) {
      if (!(condition instanceof Call call
          && (keys.tryAdd(call, 0, leftWidth) || keys.tryAdd(call, 1, leftWidth)))) {
        keys.residual.add(condition);
      }
    }
    return keys;
  }

  private boolean tryAdd(Call call, int leftOperand, int leftWidth) {
    boolean matchesNull = call.name().equals(Comparison.NULL_SAFE_EQUAL);
    if (!matchesNull && !call.name().equals(Comparison.EQUAL.symbol())) {
      return false;
    }
    Expression first = call.arguments().get(leftOperand);
    Expression second = call.arguments().get(1 - leftOperand);
    if (first.columns().isEmpty()
        || first.columns().length() > leftWidth
        || second.columns().nextSetBit(0) < leftWidth) {
      return false;
    }
    if (matchesNull) {
      nullSafe.add(left.size());
    }
    left.add(first);
    right.add(second.moveColumns(index -> index - leftWidth));
    return true;
  }
}
