package dev.spindle.sql.function.nested;

import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes arrays and maps, and reads their elements. */
public final class Elements {
  public static final String SIGNATURES =
      """
      array(any*)
      size cardinality(array/map)
      array_size(array)
      get(array, int)
      element_at(array/map, any)
      try_element_at(array/map, any)
      """;

  private Elements() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "array" -> array(call.unified());
      case "size", "array_size" -> {
        int width = call.type(0).fields().size();
        yield call.returning(Type.INT, Kernels.toLong(in -> in.parts(0).length / width));
      }
      case "get" -> element(call, false, true);
      case "element_at" -> call.kind(0) == Kind.MAP ? Maps.value(call) : element(call, true, false);
      case "try_element_at" ->
          call.kind(0) == Kind.MAP ? Maps.value(call) : element(call, true, true);
      default -> throw call.unknown();
    };
  }

  /** What {@code base[key]} and {@code base.key} mean. */
  public static Expression extract(Expression base, Expression key, ZoneId zone) {
    Invocation call = new Invocation("item", List.of(base, key), zone);
    Kind kind = base.type().kind();
    if (kind == Kind.STRUCT
        || (kind == Kind.ARRAY
            && base.type().part(0).kind() == Kind.STRUCT
            && key.type().kind() == Kind.STRING)) {
      return Structs.field(base, call.constantText(1));
    } else if (kind == Kind.ARRAY) {
      return element(call, false, false);
    } else if (kind == Kind.MAP) {
      return Maps.value(call);
    }
    throw new AnalysisFailure(
        "Cannot take "
            + key
            + " from a value of type "
            + base.type()
            + ": only a struct, an array or a map has parts.");
  }

  private static Expression array(Invocation call) {
    if (call.count() == 0) {
      return new Literal(new Object[0], Type.array(Type.NULL, false));
    }
    Type type = Type.array(call.type(0), call.anyNullable());
    return call.returning(type, false, Kernels.toObjectWithNulls(type, Structs::all));
  }

  /** Positions {@code fromOne} count back from the end if they are negative. */
  private static Expression element(Invocation call, boolean fromOne, boolean lenient) {
    if (!call.type(1).isIntegral() && call.kind(1) != Kind.NULL && call.kind(1) != Kind.STRING) {
      throw call.wrongTypes();
    }
    return call.cast(1, Type.INT)
        .computing(
            call.type(0).part(0),
            in -> {
              @Nullable Object[] elements = in.parts(0);
              int position = in.integer(1);
              if (fromOne && position == 0) {
                throw new SpindleException(
                    "There is no element 0: the first is 1, and the last is -1.");
              }
              int index =
                  !fromOne ? position : position > 0 ? position - 1 : elements.length + position;
              if (index >= 0 && index < elements.length) {
                return elements[index];
              } else if (lenient) {
                return null;
              }
              throw new ArrayIndexOutOfBoundsException(
                  "The index %d is outside an array of %d elements. Use %s to get null instead."
                      .formatted(position, elements.length, fromOne ? "try_element_at" : "get"));
            });
  }
}
