package dev.spindle.sql.type;

import java.io.Serializable;
import java.util.List;

/** A column of a table, or a part of a nested type. */
public record Field(String name, Type type, boolean nullable) implements Serializable {
  public static List<Type> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}
