package dev.spindle.sql.window;

import dev.spindle.sql.expression.Literal;
import org.jspecify.annotations.Nullable;

/**
 * The rows around the current one that a function sees. An offset is a constant: negative before
 * the current row, zero at it, and positive after it. Null is unbounded.
 *
 * @param range whether offsets are in the values of the ordering rather than in rows
 */
public record WindowFrame(boolean range, @Nullable Literal lower, @Nullable Literal upper) {
  /** The frame of a window that names none. */
  public static WindowFrame standard(boolean ordered) {
    return new WindowFrame(ordered, null, ordered ? Literal.of(0) : null);
  }
}
