package dev.spindle.sql.source.file;

import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Matches the names of columns, which differ from file to file in case if not in meaning. */
public final class Columns {
  private Columns() {}

  /** The position of the same name, else of one that differs only in case, else -1. */
  public static int indexOf(List<String> names, String wanted) {
    int found = names.indexOf(wanted);
    for (int index = 0; found < 0 && index < names.size(); index++) {
      found = names.get(index).equalsIgnoreCase(wanted) ? index : -1;
    }
    return found;
  }

  /** A file may lack any value, whatever a schema promises. */
  public static List<Field> nullable(List<Field> fields) {
    return fields.stream()
        .map(field -> new Field(field.name(), nullable(field.type()), true))
        .toList();
  }

  /** Refuses the columns whose types a format cannot hold. */
  public static void requireTypes(
      List<Field> fields, Predicate<Type> allowed, String format, String remedy) {
    for (Field field : fields) {
      if (!allowed.test(field.type())) {
        throw new AnalysisFailure(
            "%s cannot hold the column `%s` of type %s. %s"
                .formatted(format, field.name(), field.type(), remedy));
      }
    }
  }

  static void requireDistinct(List<String> names, String owner) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!seen.add(name)) {
        throw new AnalysisFailure(
            "%s has the column `%s` twice. Rename or drop one.".formatted(owner, name));
      }
    }
  }

  private static Type nullable(Type type) {
    return switch (type.kind()) {
      case ARRAY -> Type.array(nullable(type.part(0)), true);
      case MAP -> Type.map(nullable(type.part(0)), nullable(type.part(1)), true);
      case STRUCT -> Type.struct(nullable(type.fields()));
      default -> type;
    };
  }
}
