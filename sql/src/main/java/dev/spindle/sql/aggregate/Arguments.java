package dev.spindle.sql.aggregate;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.List;

/** The arguments of one call of an aggregate or window function, with the checks that they need. */
public record Arguments(String function, List<Expression> all, ZoneId zone) {
  public Arguments count(int least, int most) {
    if (all.size() < least || all.size() > most) {
      throw new AnalysisFailure(
          "%s takes %s argument%s, but was given %d."
              .formatted(
                  function,
                  least == most ? least : least + " to " + most,
                  most == 1 ? "" : "s",
                  all.size()));
    }
    return this;
  }

  public Expression get(int index) {
    return all.get(index);
  }

  public Expression as(int index, Type type) {
    return Coercion.implicitCast(get(index), type, zone)
        .orElseThrow(() -> wrongType(index, type.toString()));
  }

  /** The boxed value of an argument that must be a constant. */
  public Object constant(int index, Type type) {
    if (Functions.fold(as(index, type)) instanceof Literal literal && literal.value() != null) {
      return literal.value();
    }
    throw wrong(index, "a constant that is not null");
  }

  public long number(int index, long otherwise) {
    return index < all.size() ? (Long) constant(index, Type.LONG) : otherwise;
  }

  public long positive(int index, long otherwise) {
    long number = number(index, otherwise);
    if (number < 1) {
      throw wrong(index, "positive");
    }
    return number;
  }

  /** An optional boolean, false if absent. */
  public boolean flag(int index) {
    return index < all.size() && constant(index, Type.BOOLEAN).equals(1L);
  }

  Expression ordered(int index) {
    if (get(index).type().contains(Kind.MAP)) {
      throw wrongType(index, "of a type without maps");
    }
    return get(index);
  }

  AnalysisFailure wrongType(int index, String expected) {
    return wrong(index, expected + ", but is " + get(index).type());
  }

  AnalysisFailure wrong(int index, String expected) {
    return new AnalysisFailure(
        "Argument %d of %s must be %s.".formatted(index + 1, function, expected));
  }
}
