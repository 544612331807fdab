package dev.spindle.core.codec;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What Java serialization would do with a class. */
final class SerialForm {
  private SerialForm() {}

  /** Whether the class takes over any part of its own serialization. */
  static boolean isCustom(Class<?> type) {
    if (!Serializable.class.isAssignableFrom(type)) {
      return false;
    }
    if (Externalizable.class.isAssignableFrom(type)) {
      return true;
    }
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Method method : level.getDeclaredMethods()) {
        if (isHook(method)) {
          return true;
        }
      }
      for (Field field : level.getDeclaredFields()) {
        if (field.getName().equals("serialPersistentFields")) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isHook(Method method) {
    return switch (method.getName()) {
      case "writeReplace", "readResolve" -> method.getParameterCount() == 0;
      case "writeObject", "readObject" ->
          method.getParameterCount() == 1 && Modifier.isPrivate(method.getModifiers());
      default -> false;
    };
  }

  /**
   * The fields that are neither static nor transient, in an order that every JVM agrees on.
   *
   * @param serializableOnly leaves out the fields of superclasses that are not serializable
   */
  static List<Field> fields(Class<?> type, boolean serializableOnly) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type;
        level != null && (!serializableOnly || Serializable.class.isAssignableFrom(level));
        level = level.getSuperclass()) {
      Map<String, Field> byName = new TreeMap<>();
      for (Field field : level.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          byName.put(field.getName(), field);
        }
      }
      fields.addAll(0, byName.values());
    }
    return fields;
  }

  /** Reads a field that has been made accessible. */
  static @Nullable Object valueOf(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("Cannot read " + field, e);
    }
  }
}
