package dev.spindle.sql.optimizer;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Comparison;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.Logic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Guesses the share of rows that meet a condition. */
final class Selectivity {
  private static final double OF_UNKNOWN = 0.25;
  private static final double OF_EQUALITY = 0.1;

  private Selectivity() {}

  /** Two bounds on one column are not independent: they cut the same range. */
  static double of(List<Expression> conditions, Estimate input) {
    Map<Expression, Double> cutFromRange = new HashMap<>();
    double share = 1;
    for (Expression condition : conditions) {
      double inRange = inRange(condition, input);
      if (Double.isNaN(inRange)) {
        share *= of(condition, input);
      } else {
        cutFromRange.merge(((Call) condition).arguments().get(0), 1 - inRange, Double::sum);
      }
    }
    for (double cut : cutFromRange.values()) {
      share *= Math.max(0.001, 1 - cut);
    }
    return share;
  }

  private static double of(Expression condition, Estimate input) {
    if (!(condition instanceof Call call)) {
      return 0.5;
    }
    Expression first = call.arguments().isEmpty() ? call : call.arguments().get(0);
    return switch (call.name()) {
      case Logic.OR ->
          Math.min(
              1,
              call.arguments().stream()
                  .mapToDouble(part -> of(Logic.conjuncts(part), input))
                  .sum());
      case Logic.NOT -> 1 - of(Logic.conjuncts(first), input);
      case Logic.IS_NULL -> OF_EQUALITY;
      case Logic.IS_NOT_NULL -> 1 - OF_EQUALITY;
      case "=", Comparison.NULL_SAFE_EQUAL -> equality(first, input);
      case "<>" -> 1 - equality(first, input);
      case "in" -> Math.min(1, equality(first, input) * (call.arguments().size() - 1));
      default -> OF_UNKNOWN;
    };
  }

  /** A column about which nothing is known seems unique, but one that is filtered on seldom is. */
  private static double equality(Expression value, Estimate input) {
    Estimate.Column column = input.of(value);
    return column.distinct() < column.originRows() || column.max() >= column.min()
        ? 1 / column.distinct()
        : Math.max(OF_EQUALITY, 1 / column.distinct());
  }

  /** NaN unless it bounds a column of known range by a constant. */
  private static double inRange(Expression condition, Estimate input) {
    Comparison comparison = Comparison.of(condition).orElse(Comparison.EQUAL);
    if (comparison.mirrored() != comparison
        && condition instanceof Call call
        && call.arguments().get(1) instanceof Literal literal
        && literal.value() instanceof Number bound) {
      Estimate.Column column = input.of(call.arguments().get(0));
      double below =
          Math.max(
              0, Math.min(1, (bound.doubleValue() - column.min()) / (column.max() - column.min())));
      return comparison.holds(-1) ? below : 1 - below;
    }
    return Double.NaN;
  }
}
