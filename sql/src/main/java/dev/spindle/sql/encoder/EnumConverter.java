package dev.spindle.sql.encoder;

import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;

/** Constants of an enum, by their names. */
final class EnumConverter extends Converter {
  private static final long serialVersionUID = 1;

  private final HashMap<String, Object> constants = new HashMap<>();

  EnumConverter(Class<?> javaClass) {
    super(Type.STRING, javaClass);
    for (Object constant : javaClass.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
  }

  @Override
  Converter reading(Type actual, String path) {
    if (actual.layout() == Layout.NESTED) {
      throw cannotRead(actual, path);
    }
    return this;
  }

  @Override
  Object box(Object value) {
    return ((Enum<?>) value).name().getBytes(StandardCharsets.UTF_8);
  }

  @Override
  Object unbox(Object boxed) {
    String name = new String((byte[]) boxed, StandardCharsets.UTF_8);
    Object constant = constants.get(name);
    if (constant == null) {
      throw new IllegalArgumentException(
          javaClass().getName()
              + " has no constant \""
              + name
              + "\"."
              + Names.suggestion(name, constants.keySet()));
    }
    return constant;
  }
}
