package dev.spindle.sql.function.number;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Integers;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;

/** Functions of the bits of integers. */
public final class Bits {
  public static final String SIGNATURES =
      """
      &(any, any)
      |(any, any)
      ^(any, any)
      ~(integral)
      shiftleft(int/bigint, int)
      shiftright(int/bigint, int)
      shiftrightunsigned(int/bigint, int)
      bit_count(integral/boolean)
      bit_get getbit(integral, int)
      """;

  private Bits() {}

  public static Expression bind(Invocation call) {
    Type type = call.type(0);
    boolean wide = type.kind() == Kind.LONG;
    int width = Long.bitCount(Integers.max(type)) + 1;
    return switch (call.name()) {
      case "&" -> combine(call, (left, right) -> left & right);
      case "|" -> combine(call, (left, right) -> left | right);
      case "^" -> combine(call, (left, right) -> left ^ right);
      case "~" -> call.returning(type, Kernels.ofLong(value -> ~value));
      case "shiftleft" ->
          call.returning(
              type,
              Kernels.ofLongs((value, by) -> wide ? value << by : (int) (value << (by & 31))));
      case "shiftright" ->
          call.returning(type, Kernels.ofLongs((value, by) -> value >> (by & (width - 1))));
      case "shiftrightunsigned" ->
          call.returning(
              type, Kernels.ofLongs((value, by) -> wide ? value >>> by : (int) value >>> (int) by));
      case "bit_count" -> call.returning(Type.INT, Kernels.ofLong(Long::bitCount));
      case "bit_get" ->
          call.returning(
              Type.BYTE,
              Kernels.ofLongs(
                  (value, position) -> {
                    if (position < 0 || position >= width) {
                      throw new IllegalArgumentException(
                          "A " + type + " has no bit " + position + ".");
                    }
                    return (value >> position) & 1;
                  }));
      default -> throw call.unknown();
    };
  }

  private static Expression combine(Invocation given, Kernels.LongBinary operation) {
    Invocation call = given.unified();
    Type type = call.kind(0) == Kind.NULL ? Type.INT : call.type(0);
    if (!type.isIntegral()) {
      throw given.wrongTypes();
    }
    return call.returning(type, Kernels.ofLongs(operation));
  }
}
