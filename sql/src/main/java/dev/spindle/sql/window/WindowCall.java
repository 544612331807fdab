package dev.spindle.sql.window;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call of a window function. Equal calls compute the same over the same window.
 *
 * @param name with the frame, and any constants that the function has taken in
 */
public record WindowCall(
    String name, WindowFunction function, List<Expression> arguments, Type type, boolean nullable)
    implements Serializable {

  public WindowCall over(List<Expression> newArguments) {
    return new WindowCall(name, function, newArguments, type, nullable);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof WindowCall that
        && name.equals(that.name)
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, arguments);
  }
}
