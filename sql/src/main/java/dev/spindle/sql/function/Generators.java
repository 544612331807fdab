package dev.spindle.sql.function;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Signature;
import dev.spindle.sql.function.nested.Maps;
import dev.spindle.sql.function.nested.Structs;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the functions that turn an array or a map into rows. */
public final class Generators {
  private static final String OUTER = "_outer";
  private static final Set<String> NAMES =
      Set.of(
          "explode", "explode_outer", "posexplode", "posexplode_outer", "inline", "inline_outer");

  private Generators() {}

  public static boolean isGenerator(String name) {
    return NAMES.contains(name.toLowerCase(Locale.ROOT));
  }

  public static Generator bind(String name, List<Expression> arguments) {
    String key = name.toLowerCase(Locale.ROOT);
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
