package dev.spindle.sql.function.cast;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.DateTimeException;
import java.time.ZoneId;

/** What becomes of a value that cannot be cast: a null if {@code lenient}, and else an error. */
record Misfit(Type from, Type to, ZoneId zone, boolean lenient) implements Kernels.ToBuilder {
  private static final int MAX_SHOWN = 200;

  @Override
  public void add(Cursor in, VectorBuilder out) {
    if (lenient) {
      out.addNull();
      return;
    }
    String value = Formatters.text(from, zone, in.vector(0), in.row());
    String shown = value.length() > MAX_SHOWN ? value.substring(0, MAX_SHOWN) + "..." : value;
    String remedy = ". Use try_cast to get null for such values.";
    if (from.kind() != Kind.STRING) {
      throw new ArithmeticException(
          "The " + from + " " + shown + " does not fit the type " + to + remedy);
    }
    String message = "The string '" + shown + "' is not a valid " + to + remedy;
    if (to.isNumeric()) {
      throw new NumberFormatException(message);
    }
    throw Coercion.isDatetime(to) ? new DateTimeException(message) : new SpindleException(message);
  }
}
