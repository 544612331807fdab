package dev.spindle.core.codec;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.instantiator.sun.SunReflectionFactoryInstantiator;
import org.objenesis.instantiator.sun.SunReflectionFactorySerializationInstantiator;

/**
 * A class or record whose state is fields that can be read and set.
 *
 * @param fields accessible; a record's are in the order of its components
 * @param javaRules whether it is rebuilt as Java serialization does: the nearest superclass that is
 *     not serializable is constructed afresh. Otherwise it is rebuilt as Kryo does: the class's own
 *     no-argument constructor runs if there is one, and the fields of all superclasses are kept.
 * @param suitsJava whether Java serialization would rebuild it in the same state
 */
record PlainClass(Class<?> type, List<Field> fields, boolean javaRules, boolean suitsJava) {
  /** Returns null for any other class. */
  static @Nullable PlainClass of(Class<?> type, boolean preferKryoRules) {
    if (type.isHidden() || type.isArray() || (Classes.isFromJdk(type) && type != Object.class)) {
      return null;
    }
    try {
      return SerialForm.isCustom(type) ? null : inspect(type, preferKryoRules);
    } catch (NoClassDefFoundError e) {
      throw Classes.missing(String.valueOf(e.getMessage()), e);
    }
  }

  private static @Nullable PlainClass inspect(Class<?> type, boolean preferKryoRules) {
    boolean serializable =
        Serializable.class.isAssignableFrom(type)
            && (type.isRecord() || hasSerialConstructor(type));
    boolean javaRules = serializable && !preferKryoRules;
    List<Field> fields = SerialForm.fields(type, javaRules);
    for (Field field : fields) {
      if (Classes.isFromJdk(field.getDeclaringClass()) || !field.trySetAccessible()) {
        return null;
      }
    }
    if (type.isRecord()) {
      List<String> names =
          Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList();
      fields.sort(Comparator.comparing(field -> names.indexOf(field.getName())));
    }
    boolean suitsJava =
        javaRules
            || (serializable
                && fields.size() == SerialForm.fields(type, true).size()
                && !hasTransientField(type));
    return new PlainClass(type, fields, javaRules, suitsJava);
  }

  private static boolean hasSerialConstructor(Class<?> type) {
    Class<?> base = type;
    while (Serializable.class.isAssignableFrom(base)) {
      base = base.getSuperclass();
    }
    Constructor<?> constructor = noArgumentConstructor(base);
    if (constructor == null || Modifier.isPrivate(constructor.getModifiers())) {
      return false;
    }
    return (constructor.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
        || base.getPackageName().equals(type.getPackageName());
  }

  private static boolean hasTransientField(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (Modifier.isTransient(field.getModifiers())) {
          return true;
        }
      }
    }
    return false;
  }

  private static @Nullable Constructor<?> noArgumentConstructor(Class<?> type) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0) {
        return constructor;
      }
    }
    return null;
  }

  /** Two JVMs agree on the encoding if they agree on this. */
  String layout() {
    StringBuilder layout = new StringBuilder();
    for (Field field : fields) {
      layout.append(field.getName()).append(' ').append(field.getType().getName()).append(' ');
    }
    return layout.toString();
  }

  /** Whether no field can hold an object that has parts. */
  boolean isFlat() {
    for (Field field : fields) {
      Class<?> held = MethodType.methodType(field.getType()).unwrap().returnType();
      if (!(held.isPrimitive() || held == String.class || held.isEnum())) {
        return false;
      }
    }
    return true;
  }

  /** Returns a handle that takes a record's components, or for a class takes nothing. */
  MethodHandle creator(MethodHandles.Lookup lookup) throws ReflectiveOperationException {
    Constructor<?> constructor;
    if (type.isRecord()) {
      constructor =
          type.getDeclaredConstructor(fields.stream().map(Field::getType).toArray(Class<?>[]::new));
    } else {
      constructor = javaRules ? null : noArgumentConstructor(type);
    }
    if (constructor != null) {
      constructor.setAccessible(true);
      return lookup.unreflectConstructor(constructor);
    }
    ObjectInstantiator<?> instantiator =
        javaRules
            ? new SunReflectionFactorySerializationInstantiator<>(type)
            : new SunReflectionFactoryInstantiator<>(type);
    return lookup
        .findVirtual(ObjectInstantiator.class, "newInstance", MethodType.methodType(Object.class))
        .bindTo(instantiator);
  }
}
