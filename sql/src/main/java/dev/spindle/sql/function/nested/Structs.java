package dev.spindle.sql.function.nested;

import dev.spindle.sql.expression.Call;
import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Kernel;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.kernel.Cursor;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes structs and reads their fields. */
public final class Structs {
  public static final String SIGNATURES =
      """
      struct(any*)
      named_struct(any*)
      """;

  private Structs() {}

  public static Expression bind(Invocation call) {
    if (call.name().equals("struct")) {
      return of(
          IntStream.rangeClosed(1, call.count()).mapToObj(number -> "col" + number).toList(),
          call.arguments());
    } else if (call.count() % 2 != 0) {
      throw call.failure("takes names and values in turn");
    }
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (int index = 0; index < call.count(); index += 2) {
      names.add(call.constantText(index));
      values.add(call.get(index + 1));
    }
    return of(names, values);
  }

  public static Expression of(List<String> names, List<Expression> values) {
    Type type =
        Type.struct(
            IntStream.range(0, names.size())
                .mapToObj(
                    index ->
                        new Field(
                            names.get(index),
                            values.get(index).type(),
                            values.get(index).nullable()))
                .toList());
    return new Call("struct", values, type, false, Kernels.toObjectWithNulls(type, Structs::all));
  }

  public static Expression field(Expression struct, int index) {
    Field field = struct.type().fields().get(index);
    return new Call(
        "field",
        List.of(struct, Literal.of(index)),
        field.type(),
        struct.nullable() || field.nullable(),
        Kernels.toObject(field.type(), in -> in.parts(0)[index]));
  }

  /** The field of a struct, or that of each struct in an array. */
  public static Expression field(Expression base, String name) {
    Type type = base.type();
    if (type.kind() == Kind.STRUCT) {
      return field(base, indexOf(type, name));
    }
    int index = indexOf(type.part(0), name);
    Field field = type.part(0).fields().get(index);
    Type result = Type.array(field.type(), field.nullable() || type.fields().get(0).nullable());
    Kernel kernel =
        Kernels.toObject(
            result,
            in -> {
              @Nullable Object[] values = in.parts(0).clone();
              for (int at = 0; at < values.length; at++) {
                values[at] = values[at] instanceof Object[] struct ? struct[index] : null;
              }
              return values;
            });
    return new Call("fields", List.of(base, Literal.of(index)), result, base.nullable(), kernel);
  }

  /** The values of all arguments. */
  static @Nullable Object[] all(Cursor in) {
    @Nullable Object[] values = new Object[in.count()];
    for (int index = 0; index < values.length; index++) {
      values[index] = in.get(index);
    }
    return values;
  }

  private static int indexOf(Type struct, String name) {
    List<String> names = Field.names(struct.fields());
    int[] found =
        IntStream.range(0, names.size())
            .filter(index -> names.get(index).equalsIgnoreCase(name))
            .toArray();
    if (found.length == 0) {
      throw new AnalysisFailure(
          "There is no field `" + name + "` in " + struct + "." + Names.suggestion(name, names));
    } else if (found.length > 1) {
      throw new AnalysisFailure("More than one field of " + struct + " is named `" + name + "`.");
    }
    return found[0];
  }
}
