package dev.spindle.sql.encoder;

import dev.spindle.sql.schema.Seqs;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import scala.collection.mutable.ArraySeq;
import scala.jdk.javaapi.CollectionConverters;

/** Arrays and maps. It takes Java's and Scala's collections alike, and makes those of its class. */
final class CollectionConverter extends Converter {
  private static final long serialVersionUID = 1;

  /** An array's element, or a map's key and value. */
  private final Converter[] parts;

  CollectionConverter(Type type, Class<?> javaClass, Converter... parts) {
    super(type, javaClass);
    this.parts = parts;
  }

  @Override
  Converter reading(Type actual, String path) {
    if (actual.kind() == Kind.NULL) {
      return this;
    } else if (actual.kind() != type().kind()) {
      throw cannotRead(actual, path);
    }
    Converter[] read = new Converter[parts.length];
    List<Field> fields = new ArrayList<>();
    for (int index = 0; index < parts.length; index++) {
      Field field = actual.fields().get(index);
      read[index] = parts[index].reading(field.type(), path + "." + field.name());
      fields.add(new Field(field.name(), read[index].type(), field.nullable()));
    }
    return new CollectionConverter(new Type(actual.kind(), 0, 0, fields), javaClass(), read);
  }

  @Override
  Object box(Object value) {
    @Nullable Object[] items = parts.length == 1 ? elements(value) : entries(value);
    for (int index = 0; index < items.length; index++) {
      int part = index & (parts.length - 1);
      items[index] = parts[part].boxOrNull(items[index], type().fields().get(part));
    }
    return items;
  }

  @Override
  Object unbox(Object boxed) {
    @Nullable Object[] items = ((Object[]) boxed).clone();
    for (int index = 0; index < items.length; index++) {
      items[index] = parts[index & (parts.length - 1)].unboxOrNull(items[index]);
    }
    Class<?> wanted = javaClass();
    if (parts.length == 2) {
      Map<@Nullable Object, @Nullable Object> map =
          SortedMap.class.isAssignableFrom(wanted) ? new TreeMap<>() : new LinkedHashMap<>();
      for (int index = 0; index < items.length; index += 2) {
        map.put(items[index], items[index + 1]);
      }
      return wanted == scala.collection.Map.class ? Seqs.scalaMap(map) : map;
    } else if (wanted == ArraySeq.class) {
      return new ArraySeq.ofRef<>(items);
    } else if (wanted.isArray()) {
      Object array = Array.newInstance(wanted.getComponentType(), items.length);
      for (int index = 0; index < items.length; index++) {
        if (items[index] == null && !parts[0].nullable()) {
          throw unwantedNull("an element of " + wanted.getSimpleName());
        }
        Array.set(array, index, items[index]);
      }
      return array;
    }
    List<@Nullable Object> list = Arrays.asList(items);
    return !Set.class.isAssignableFrom(wanted)
        ? new ArrayList<>(list)
        : SortedSet.class.isAssignableFrom(wanted)
            ? new TreeSet<>(list)
            : new LinkedHashSet<>(list);
  }

  private static @Nullable Object[] elements(Object value) {
    if (value.getClass().isArray()) {
      @Nullable Object[] items = new Object[Array.getLength(value)];
      for (int index = 0; index < items.length; index++) {
        items[index] = Array.get(value, index);
      }
      return items;
    }
    Collection<?> items =
        value instanceof scala.collection.Iterable<?> sequence
            ? CollectionConverters.asJavaCollection(sequence)
            : (Collection<?>) value;
    return items.toArray(new Object[0]);
  }

  private static @Nullable Object[] entries(Object value) {
    Map<?, ?> map =
        value instanceof scala.collection.Map<?, ?> entries
            ? Seqs.javaMap(entries)
            : (Map<?, ?>) value;
    @Nullable Object[] items = new Object[2 * map.size()];
    int next = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      items[next++] = entry.getKey();
      items[next++] = entry.getValue();
    }
    return items;
  }
}
