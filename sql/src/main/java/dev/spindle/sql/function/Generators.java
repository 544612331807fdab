package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Signature;
import dev.spindle.sql.function.json.JsonFunctions;
import dev.spindle.sql.function.nested.Maps;
import dev.spindle.sql.function.nested.Structs;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the functions that turn an array or a map into rows. */
public final class Generators {
  private static final int MAX_STACKED = 100_000;
  private static final String OUTER = "_outer";
  private static final Set<String> NAMES =
      Set.of(
          "explode",
          "explode_outer",
          "posexplode",
          "posexplode_outer",
          "inline",
          "inline_outer",
          "json_tuple",
          "stack");

  private Generators() {}

  public static boolean isGenerator(String name) {
    return NAMES.contains(name.toLowerCase(Locale.ROOT));
  }

  public static Generator bind(String name, List<Expression> arguments) {
    String key = name.toLowerCase(Locale.ROOT);
    if (key.equals("json_tuple")) {
      return jsonTuple(
          new Signature(key, "string, string, string*").match(key, arguments, ZoneOffset.UTC));
    } else if (key.equals("stack")) {
      return stack(new Signature(key, "int, any, any*").match(key, arguments, ZoneOffset.UTC));
    }
    boolean inline = key.startsWith("inline");
    Invocation call =
        new Signature(key, inline ? "array" : "array/map").match(key, arguments, ZoneOffset.UTC);
    Expression rows = call.get(0);
    Field element = rows.type().fields().get(0);
    List<Field> fields;
    if (call.kind(0) == Kind.MAP) {
      fields = rows.type().fields();
      rows = Maps.entries(call.named("map_entries"));
    } else if (!inline) {
      fields = List.of(new Field("col", element.type(), element.nullable()));
    } else if (element.type().kind() == Kind.STRUCT) {
      fields = element.nullable() ? nullable(element.type().fields()) : element.type().fields();
      rows = fields.size() == 1 ? Structs.field(rows, fields.get(0).name()) : rows;
    } else {
      throw call.failure("needs an array of structs, but got " + rows.type());
    }
    if (key.startsWith("posexplode")) {
      boolean single = fields.size() == 1;
      fields =
          Stream.concat(Stream.of(new Field("pos", Type.INT, false)), fields.stream()).toList();
      rows =
          call.named("numbered")
              .with(rows)
              .mapping(Type.array(Type.struct(fields), false), in -> numbered(in.parts(0), single));
    }
    boolean outer = key.endsWith(OUTER);
    return new Generator(outer ? nullable(fields) : fields, outer, rows);
  }

  private static Generator jsonTuple(Invocation call) {
    List<Expression> values =
        IntStream.range(1, call.count())
            .mapToObj(index -> JsonFunctions.field(call.with(call.get(0), call.get(index))))
            .toList();
    return ofRows("c", List.of(values));
  }

  /** Deals the values out to a number of rows, and fills up the last with nulls. */
  private static Generator stack(Invocation call) {
    if (!(call.constant(0) instanceof Long count) || count < 1 || count > MAX_STACKED) {
      throw call.failure("needs a number of rows from 1 to " + MAX_STACKED);
    }
    int width = (int) ((call.count() - 2) / count + 1);
    List<List<Expression>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      rows.add(
          IntStream.range(1 + row * width, 1 + (row + 1) * width)
              .mapToObj(
                  index -> index < call.count() ? call.get(index) : new Literal(null, Type.NULL))
              .toList());
    }
    return ofRows("col", rows);
  }

  private static Generator ofRows(String prefix, List<List<Expression>> rows) {
    List<String> names =
        IntStream.range(0, rows.get(0).size()).mapToObj(index -> prefix + index).toList();
    List<Expression> structs = rows.stream().map(row -> Structs.of(names, row)).toList();
    Generator inline = bind("inline", List.of(Functions.call("array", structs, ZoneOffset.UTC)));
    return new Generator(nullable(inline.fields()), false, inline.rows());
  }

  private static Object[] numbered(@Nullable Object[] elements, boolean single) {
    Object[] rows = new Object[elements.length];
    for (int index = 0; index < rows.length; index++) {
      Object element = elements[index];
      rows[index] =
          !single && element instanceof Object[] entry
              ? new @Nullable Object[] {(long) index, entry[0], entry[1]}
              : new @Nullable Object[] {(long) index, element};
    }
    return rows;
  }

  private static List<Field> nullable(List<Field> fields) {
    return fields.stream().map(field -> new Field(field.name(), field.type(), true)).toList();
  }
}
