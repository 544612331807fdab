package dev.spindle.sql.encoder;

import dev.spindle.sql.schema.Schemas;
import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.syntax.JavaValues;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.beans.PropertyDescriptor;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.StructType;
import scala.collection.mutable.ArraySeq;

/** Makes converters. */
public final class Converters {
  private static final List<Class<?>> COLLECTIONS =
      List.of(ArrayList.class, LinkedHashSet.class, TreeSet.class);

  private Converters() {}

  /**
   * For the objects that a row holds.
   *
   * @param javaTime whether dates and timestamps are those of {@code java.time}, not {@code
   *     java.sql}
   */
  public static Converter of(Type type, boolean javaTime) {
    return switch (type.kind()) {
      case STRUCT -> ofRows(Schemas.struct(type.fields()), javaTime);
      case ARRAY -> new CollectionConverter(type, ArraySeq.class, of(type.part(0), javaTime));
      case MAP ->
          new CollectionConverter(
              type,
              scala.collection.Map.class,
              of(type.part(0), javaTime),
              of(type.part(1), javaTime));
      case DATE -> new ScalarConverter(type, javaTime ? LocalDate.class : Date.class);
      case TIMESTAMP -> new ScalarConverter(type, javaTime ? Instant.class : Timestamp.class);
      default -> new ScalarConverter(type, Object.class);
    };
  }

  public static Converter ofRows(StructType schema, boolean javaTime) {
    List<Field> fields = Schemas.fields(schema);
    return new RowConverter(
        fields,
        schema,
        fields.stream().map(field -> of(field.type(), javaTime)).toArray(Converter[]::new));
  }

  public static Converter ofTuples(List<Converter> parts) {
    return new TupleConverter(
        IntStream.range(0, parts.size())
            .mapToObj(
                index ->
                    new Field(
                        "_" + (index + 1), parts.get(index).type(), parts.get(index).nullable()))
            .toList(),
        parts.toArray(new Converter[0]));
  }

  public static Converter serializing(Class<?> type, boolean useKryo) {
    return new SerializingConverter(type, useKryo);
  }

  /** For a class of single values, or a bean. */
  public static Converter of(Class<?> type) {
    return of(type, Map.of(), List.of());
  }

  private static Converter of(
      java.lang.reflect.Type declared,
      Map<TypeVariable<?>, java.lang.reflect.Type> variables,
      List<Class<?>> enclosing) {
    java.lang.reflect.Type generic = resolved(declared, variables);
    if (generic instanceof GenericArrayType array) {
      Converter element = of(array.getGenericComponentType(), variables, enclosing);
      return array(Array.newInstance(element.javaClass(), 0).getClass(), element);
    }
    Class<?> type =
        (Class<?>)
            (generic instanceof ParameterizedType parameterized
                ? parameterized.getRawType()
                : generic);
    java.lang.reflect.Type[] arguments =
        generic instanceof ParameterizedType parameterized
            ? parameterized.getActualTypeArguments()
            : new java.lang.reflect.Type[0];
    Type scalar = JavaValues.typeOf(type);
    if (scalar != null) {
      return new ScalarConverter(scalar, type);
    } else if (type.isEnum()) {
      return new EnumConverter(type);
    } else if (type.isArray()) {
      return array(type, of(type.getComponentType(), variables, enclosing));
    } else if (arguments.length == 1 && COLLECTIONS.stream().anyMatch(type::isAssignableFrom)) {
      return array(type, of(arguments[0], variables, enclosing));
    } else if (arguments.length == 2
        && (type.isAssignableFrom(LinkedHashMap.class) || type.isAssignableFrom(TreeMap.class))) {
      Converter key = of(arguments[0], variables, enclosing);
      Converter value = of(arguments[1], variables, enclosing);
      return new CollectionConverter(Type.map(key.type(), value.type(), true), type, key, value);
    }
    return bean(type, variablesOf(generic, variables), enclosing);
  }

  private static Converter array(Class<?> type, Converter element) {
    return new CollectionConverter(Type.array(element.type(), element.nullable()), type, element);
  }

  private static Converter bean(
      Class<?> type,
      Map<TypeVariable<?>, java.lang.reflect.Type> variables,
      List<Class<?>> enclosing) {
    String place = enclosing.isEmpty() ? "" : " in " + enclosing.get(0).getName();
    if (enclosing.contains(type)) {
      throw new UnsupportedOperationException(
          type.getName() + place + " contains itself, which no schema can. Use Encoders.kryo.");
    }
    List<PropertyDescriptor> properties =
        type.isPrimitive() || type.getName().startsWith("java.")
            ? List.of()
            : BeanConverter.properties(type);
    if (properties.isEmpty()) {
      throw new UnsupportedOperationException(
          type.getName()
              + place
              + " is neither a bean with getters nor a class that a column can hold. Use another class, or Encoders.kryo.");
    }
    List<Field> fields = new ArrayList<>();
    Converter[] parts = new Converter[properties.size()];
    for (PropertyDescriptor property : properties) {
      Converter part =
          of(property.getReadMethod().getGenericReturnType(), variables, Seqs.of(type, enclosing));
      parts[fields.size()] = part;
      fields.add(new Field(property.getName(), part.type(), part.nullable()));
    }
    return new BeanConverter(fields, type, parts, Field.names(fields).toArray(new String[0]));
  }

  /** Adds what a class, and those that it extends, give their type variables. */
  private static Map<TypeVariable<?>, java.lang.reflect.Type> variablesOf(
      java.lang.reflect.Type generic, Map<TypeVariable<?>, java.lang.reflect.Type> outer) {
    Map<TypeVariable<?>, java.lang.reflect.Type> variables = new HashMap<>(outer);
    java.lang.reflect.Type next = generic;
    while (next != null) {
      if (next instanceof ParameterizedType parameterized) {
        next = parameterized.getRawType();
        TypeVariable<?>[] names = ((Class<?>) next).getTypeParameters();
        for (int index = 0; index < names.length; index++) {
          variables.put(
              names[index], resolved(parameterized.getActualTypeArguments()[index], variables));
        }
      }
      next = ((Class<?>) next).getGenericSuperclass();
    }
    return variables;
  }

  private static java.lang.reflect.Type resolved(
      java.lang.reflect.Type type, Map<TypeVariable<?>, java.lang.reflect.Type> variables) {
    if (type instanceof TypeVariable<?> variable) {
      return variables.getOrDefault(variable, Object.class);
    }
    return type instanceof WildcardType wildcard
        ? resolved(wildcard.getUpperBounds()[0], variables)
        : type;
  }
}
