package dev.spindle.sql.type;

import java.math.BigInteger;

/** How a column's values lie in memory. Operators and most functions need only this of a type. */
public enum Layout {
  /**
   * Booleans (0 or 1), integers, unscaled decimals of up to 18 digits, dates (days), timestamps and
   * day-time intervals (microseconds), and year-month intervals (months). Boxed as {@link Long}.
   */
  LONG,
  /** Doubles, and floats widened to them. Boxed as {@link Double}. */
  DOUBLE,
  /** Binary, and strings as UTF-8. Boxed as {@code byte[]}. */
  BYTES,
  /** Unscaled decimals of over 18 digits. Boxed as {@link BigInteger}. */
  WIDE,
  /**
   * An {@code Object[]} of boxed values: an array's elements, a struct's fields, or a map's keys
   * and values in turn.
   */
  NESTED
}
