package dev.spindle.sql.window;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.expression.SortKey;
import dev.spindle.sql.function.Functions;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.Values;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a frame into its two edges, which may need more arguments. */
record Frames(WindowFrame frame, List<SortKey> orderBy, ZoneId zone) {
  Frames {
    Literal lower = frame.lower();
    Literal upper = frame.upper();
    if (lower != null
        && upper != null
        && lower.type().equals(upper.type())
        && Values.compare(lower.value(), upper.value()) > 0) {
      throw new AnalysisFailure(
          "A window's frame starts at " + lower + ", after its end at " + upper + ".");
    }
  }

  Edge start(List<Expression> arguments) {
    return edge(frame.lower(), arguments);
  }

  Edge end(List<Expression> arguments) {
    return edge(frame.upper(), arguments);
  }

  @Override
  public String toString() {
    return (frame.range() ? "range " : "rows ")
        + Objects.toString(frame.lower(), "start")
        + " to "
        + Objects.toString(frame.upper(), "end");
  }

  private Edge edge(@Nullable Literal offset, List<Expression> arguments) {
    if (offset == null) {
      return new Edge.Unbounded();
    }
    if (!(offset.value() instanceof Number number)
        || (!frame.range() && !offset.type().isIntegral())) {
      throw new AnalysisFailure("A window's frame cannot have the offset " + offset + ".");
    }
    if (!frame.range()) {
      return new Edge.ByRows(number.longValue());
    }
    if (number.doubleValue() == 0) {
      return new Edge.Peers();
    }
    if (orderBy.size() != 1 || orderBy.get(0).expression().type().layout() == Layout.BYTES) {
      throw new AnalysisFailure(
          "A range frame with an offset needs a window that is ordered by one number, date or timestamp.");
    }
    SortKey order = orderBy.get(0);
    Expression key = order.expression();
    Expression distance =
        key.type().kind() == Kind.DATE && offset.type().isIntegral()
            ? Casts.cast(offset, Type.INT, zone)
            : offset;
    Expression limit = Functions.call(order.ascending() ? "+" : "-", List.of(key, distance), zone);
    arguments.addAll(Coercion.unify("a range frame", List.of(key, limit), zone));
    return new Edge.ByValue(arguments.size() - 2, order);
  }
}
