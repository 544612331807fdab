package dev.spindle.sql.encoder;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Unchecked;
import dev.spindle.sql.function.value.Names;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Java beans, whose properties match fields by name. */
final class BeanConverter extends StructConverter {
  private static final long serialVersionUID = 1;

  /** By field. A property without a setter is written but not read. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for each value.
  private record Handles(
      @Nullable MethodHandle constructor,
      @Nullable MethodHandle[] getters,
      @Nullable MethodHandle[] setters) {}

  /** The property of each field that has one. */
  private final @Nullable String[] names;

  /** Its fields are final, so threads may race to set it. */
  private transient @Nullable Handles handles;

  BeanConverter(
      List<Field> fields, Class<?> bean, @Nullable Converter[] parts, @Nullable String[] names) {
    super(fields, bean, parts);
    this.names = names;
  }

  /** Those that can be read, in the order of their names. */
  static List<PropertyDescriptor> properties(Class<?> bean) {
    try {
      return Arrays.stream(Introspector.getBeanInfo(bean).getPropertyDescriptors())
          .filter(
              property -> property.getReadMethod() != null && !property.getName().equals("class"))
          .toList();
    } catch (IntrospectionException e) {
      throw new SpindleException("Cannot find the properties of " + bean.getName() + ".", e);
    }
  }

  @Override
  StructConverter reading(Type actual, String path) {
    if (actual.kind() != Kind.STRUCT) {
      return super.reading(actual, path);
    }
    int[] sources = sources(actual.fields());
    StructConverter read = readingFrom(actual, path, sources);
    @Nullable String[] moved = new String[read.parts.length];
    for (int part = 0; part < sources.length; part++) {
      moved[sources[part]] = names[part];
    }
    return new BeanConverter(read.type().fields(), javaClass(), read.parts, moved);
  }

  /** The place among these fields of each property. */
  int[] sources(List<Field> fields) {
    return type().fields().stream()
        .mapToInt(
            property -> {
              int[] found =
                  IntStream.range(0, fields.size())
                      .filter(index -> fields.get(index).name().equalsIgnoreCase(property.name()))
                      .toArray();
              if (found.length != 1) {
                throw new AnalysisFailure(
                    "%s needs one column `%s`, but there %s among %s.%s"
                        .formatted(
                            javaClass().getSimpleName(),
                            property.name(),
                            found.length == 0 ? "is none" : "are several",
                            Field.names(fields),
                            found.length == 0
                                ? Names.suggestion(property.name(), Field.names(fields))
                                : ""));
              }
              return found[0];
            })
        .toArray();
  }

  @Override
  @Nullable Object get(Object record, int part) {
    try {
      return (Object) requireNonNull(handles().getters[part]).invokeExact(record);
    } catch (Throwable e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  Object create(@Nullable Object[] values) {
    Handles known = handles();
    if (known.constructor == null) {
      throw new SpindleException(
          javaClass().getName()
              + " needs a constructor without arguments. If it is nested, it must also be static.");
    }
    try {
      Object bean = (Object) known.constructor.invokeExact();
      for (int index = 0; index < values.length; index++) {
        MethodHandle setter = known.setters[index];
        if (setter != null) {
          if (values[index] == null && !requireNonNull(parts[index]).nullable()) {
            throw unwantedNull(javaClass().getSimpleName() + "." + names[index]);
          }
          setter.invokeExact(bean, values[index]);
        }
      }
      return bean;
    } catch (Throwable e) {
      throw Unchecked.rethrow(e);
    }
  }

  @Override
  StructConverter with(List<Field> fields, @Nullable Converter[] changed) {
    return new BeanConverter(fields, javaClass(), changed, names);
  }

  private Handles handles() {
    Handles known = handles;
    if (known == null) {
      try {
        known = findHandles();
      } catch (IllegalAccessException e) {
        throw new SpindleException(
            "Cannot reach the properties of " + javaClass().getName() + ".", e);
      }
      handles = known;
    }
    return known;
  }

  private Handles findHandles() throws IllegalAccessException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    @Nullable MethodHandle[] getters = new MethodHandle[names.length];
    @Nullable MethodHandle[] setters = new MethodHandle[names.length];
    for (PropertyDescriptor property : properties(javaClass())) {
      int index = Arrays.asList(names).indexOf(property.getName());
      getters[index] =
          lookup
              .unreflect(opened(property.getReadMethod()))
              .asType(MethodType.genericMethodType(1));
      Method setter = setter(property);
      if (setter != null) {
        setters[index] =
            lookup
                .unreflect(opened(setter))
                .asType(MethodType.genericMethodType(2).changeReturnType(void.class));
      }
    }
    MethodHandle constructor = null;
    for (Constructor<?> candidate : javaClass().getDeclaredConstructors()) {
      if (candidate.getParameterCount() == 0) {
        constructor =
            lookup.unreflectConstructor(opened(candidate)).asType(MethodType.genericMethodType(0));
      }
    }
    return new Handles(constructor, getters, setters);
  }

  /** Also one that returns the bean, which Java's conventions pass over. */
  private @Nullable Method setter(PropertyDescriptor property) {
    return property.getWriteMethod() != null
        ? property.getWriteMethod()
        : Arrays.stream(javaClass().getMethods())
            .filter(
                method ->
                    method.getName().equalsIgnoreCase("set" + property.getName())
                        && Arrays.equals(
                            method.getParameterTypes(),
                            new Class<?>[] {property.getReadMethod().getReturnType()}))
            .findAny()
            .orElse(null);
  }

  private static <T extends AccessibleObject> T opened(T member) {
    member.trySetAccessible();
    return member;
  }
}
