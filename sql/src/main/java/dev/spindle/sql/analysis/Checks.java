package dev.spindle.sql.analysis;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;

/** What operations ask of the types that they are given. */
final class Checks {
  private Checks() {}

  static Expression condition(Expression value, String what) {
    if (value.type().kind() == Kind.NULL) {
      return new Literal(null, Type.BOOLEAN);
    } else if (value.type().kind() != Kind.BOOLEAN) {
      throw new AnalysisFailure(
          what
              + " must be a boolean, but is "
              + value.type()
              + ". Compare the value with something.");
    }
    return value;
  }

  static Expression comparable(Expression value, String action) {
    if (value.type().contains(Kind.MAP)) {
      throw new AnalysisFailure(
          "Cannot "
              + action
              + " a value of type "
              + value.type()
              + ", since maps have no order. Use array_sort(map_entries(...)) in its place.");
    }
    return value;
  }
}
