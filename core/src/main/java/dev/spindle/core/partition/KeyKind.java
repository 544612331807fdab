package dev.spindle.core.partition;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How {@link KeyHash} treats a class. */
enum KeyKind {
  VALUE,
  UUID,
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

  private static final List<Map.Entry<Class<?>, KeyKind>> CONTAINERS =
      List.of(
          Map.entry(List.class, LIST),
          Map.entry(Set.class, SET),
          Map.entry(Map.class, MAP),
          Map.entry(Map.Entry.class, MAP_ENTRY),
          Map.entry(Optional.class, OPTIONAL));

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
    if (type == java.util.UUID.class) {
      return UUID;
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
    // By interface, since any two lists with the same elements are equal.
    for (Map.Entry<Class<?>, KeyKind> container : CONTAINERS) {
      if (container.getKey().isAssignableFrom(type)) {
        return container.getValue();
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
