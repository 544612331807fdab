package dev.spindle.sql.function.value;

import dev.spindle.sql.type.Type;

/** The ranges of the types that are held as plain longs. */
public final class Integers {
  private Integers() {}

  public static long max(Type type) {
    return switch (type.kind()) {
      case BYTE -> Byte.MAX_VALUE;
      case SHORT -> Short.MAX_VALUE;
      case INT, DATE, YEAR_MONTH_INTERVAL -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  public static boolean fits(long value, long max) {
    return value <= max && value >= ~max;
  }
}
