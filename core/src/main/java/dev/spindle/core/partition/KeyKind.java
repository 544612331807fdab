package dev.spindle.core.partition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How {@link KeyHash} treats a class. */
enum KeyKind {
  VALUE,
  ENUM,
  CLASS,
  TUPLE,
  LIST,
  SET,
  MAP,
  MAP_ENTRY,
  OPTIONAL,
  PLAIN_RECORD,
  USER,
  ARRAY,
  IDENTITY;

  private static final Set<Class<?>> VALUES =
      Set.of(
          String.class,
          Long.class,
          Integer.class,
          Double.class,
          Float.class,
          Short.class,
          Byte.class,
          Character.class,
          Boolean.class);

  private static final Map<Class<?>, KeyKind> CONTAINERS =
      Map.of(
          List.class,
          LIST,
          Set.class,
          SET,
          Map.class,
          MAP,
          Map.Entry.class,
          MAP_ENTRY,
          Optional.class,
          OPTIONAL);

  private static final ClassValue<KeyKind> KINDS =
      new ClassValue<>() {
        @Override
        protected KeyKind computeValue(Class<?> type) {
          return classify(type);
        }
      };

  static KeyKind of(Class<?> type) {
    return type == String.class ? VALUE : KINDS.get(type);
  }

  private static KeyKind classify(Class<?> type) {
    if (VALUES.contains(type)) {
      return VALUE;
    }
    if (type.isArray()) {
      return ARRAY;
    }
    if (Enum.class.isAssignableFrom(type)) {
      return ENUM;
    }
    if (type == Class.class) {
      return CLASS;
    }
    Class<?> hashOwner = hashOwner(type);
    if (hashOwner == Object.class) {
      return IDENTITY;
    }
    if (hashOwner.getName().startsWith("scala.Tuple")) {
      return TUPLE;
    }
    if (hashOwner.getName().startsWith("java.")) {
      for (Map.Entry<Class<?>, KeyKind> container : CONTAINERS.entrySet()) {
        if (container.getKey().isAssignableFrom(type)) {
          return container.getValue();
        }
      }
    }
    return PlainRecords.isPlain(type) ? PLAIN_RECORD : USER;
  }

  private static Class<?> hashOwner(Class<?> type) {
    try {
      return type.getMethod("hashCode").getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no hashCode", e);
    }
  }
}
