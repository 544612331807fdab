package dev.spindle.core.codec;

import static dev.spindle.core.codec.ValueCodec.readInt;
import static dev.spindle.core.codec.ValueCodec.writeInt;

import dev.spindle.core.codec.ValueCodec.Kind;
import dev.spindle.core.common.Unchecked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * JDK classes that hold other objects. They are looked up by exact name, so a subclass, which may
 * have state of its own, never matches.
 */
@SuppressWarnings("JdkObsolete") // Records hold what they hold.
final class ContainerCodecs {
  private ContainerCodecs() {}

  static @Nullable ValueCodec find(Class<?> type) {
    return switch (type.getName()) {
      case "java.util.ArrayList" -> filled(ArrayList::new);
      case "java.util.LinkedList" -> filled(size -> new LinkedList<>());
      case "java.util.ArrayDeque" -> filled(ArrayDeque::new);
      case "java.util.HashSet" -> filled(size -> new HashSet<>(capacity(size)));
      case "java.util.LinkedHashSet" -> filled(size -> new LinkedHashSet<>(capacity(size)));
      case "java.util.TreeSet" -> ordered((TreeSet<?> set) -> set.comparator(), TreeSet::new);
      // Adding the elements in the order of the heap's array rebuilds the same heap.
      case "java.util.PriorityQueue" ->
          ordered((PriorityQueue<?> queue) -> queue.comparator(), PriorityQueue::new);
      case "java.util.HashMap" -> filledMap(size -> new HashMap<>(capacity(size)));
      case "java.util.concurrent.ConcurrentHashMap" -> filledMap(ConcurrentHashMap::new);
      case "java.util.LinkedHashMap" -> linkedHashMap();
      case "java.util.TreeMap" -> treeMap();
      case "java.util.EnumMap" -> enumMap();
      case "java.util.RegularEnumSet", "java.util.JumboEnumSet" -> enumSet();
      case "java.util.ImmutableCollections$List12" ->
          copied(elements -> List.of(elements.toArray()));
      // Stream.toList gives the same class as List.of, and allows nulls.
      case "java.util.ImmutableCollections$ListN" -> copied(elements -> elements.stream().toList());
      case "java.util.ImmutableCollections$Set12", "java.util.ImmutableCollections$SetN" ->
          copied(elements -> Set.of(elements.toArray()));
      case "java.util.Collections$SingletonList" ->
          copied(elements -> Collections.singletonList(elements.get(0)));
      case "java.util.Collections$SingletonSet" ->
          copied(elements -> Collections.singleton(elements.get(0)));
      case "java.util.ImmutableCollections$Map1", "java.util.ImmutableCollections$MapN" ->
          immutableMap();
      case "java.util.Collections$SingletonMap" ->
          pair((Map<?, ?> map) -> map.entrySet().iterator().next(), Collections::singletonMap);
      case "java.util.AbstractMap$SimpleEntry" ->
          pair((Map.Entry<?, ?> entry) -> entry, AbstractMap.SimpleEntry::new);
      case "java.util.AbstractMap$SimpleImmutableEntry" ->
          pair((Map.Entry<?, ?> entry) -> entry, AbstractMap.SimpleImmutableEntry::new);
      case "java.util.KeyValueHolder" -> pair((Map.Entry<?, ?> entry) -> entry, Map::entry);
      case "java.util.Optional" ->
          assembled(
              (Optional<?> optional, Encoder encoder, ByteOutput out) ->
                  encoder.writePart(optional.orElse(null), out),
              (decoder, in) -> Optional.ofNullable(decoder.readPart(in)));
      case "java.util.Arrays$ArrayList" -> view(Object[].class, Arrays::asList);
      default -> findView(type);
    };
  }

  private static @Nullable ValueCodec findView(Class<?> type) {
    if (type.getEnclosingClass() != Collections.class) {
      return null;
    }
    return switch (type.getSimpleName()) {
      case "UnmodifiableCollection" ->
          view(Collection.class, (Collection<?> all) -> Collections.unmodifiableCollection(all));
      case "UnmodifiableList", "UnmodifiableRandomAccessList" ->
          view(List.class, (List<?> list) -> Collections.unmodifiableList(list));
      case "UnmodifiableSet" -> view(Set.class, (Set<?> set) -> Collections.unmodifiableSet(set));
      case "UnmodifiableSortedSet" ->
          view(SortedSet.class, (SortedSet<?> set) -> Collections.unmodifiableSortedSet(set));
      case "UnmodifiableNavigableSet" ->
          view(
              NavigableSet.class,
              (NavigableSet<?> set) -> Collections.unmodifiableNavigableSet(set));
      case "UnmodifiableMap" ->
          view(Map.class, (Map<?, ?> map) -> Collections.unmodifiableMap(map));
      case "UnmodifiableSortedMap" ->
          view(SortedMap.class, (SortedMap<?, ?> map) -> Collections.unmodifiableSortedMap(map));
      case "UnmodifiableNavigableMap" ->
          view(
              NavigableMap.class,
              (NavigableMap<?, ?> map) -> Collections.unmodifiableNavigableMap(map));
      case "SynchronizedCollection" ->
          view(Collection.class, (Collection<?> all) -> Collections.synchronizedCollection(all));
      case "SynchronizedList", "SynchronizedRandomAccessList" ->
          view(List.class, (List<?> list) -> Collections.synchronizedList(list));
      case "SynchronizedSet" -> view(Set.class, (Set<?> set) -> Collections.synchronizedSet(set));
      case "SynchronizedMap" ->
          view(Map.class, (Map<?, ?> map) -> Collections.synchronizedMap(map));
      default -> null;
    };
  }

  /** The same as Java serialization gives, so that a hash table iterates in the same order. */
  private static int capacity(int size) {
    return Math.max(16, (int) (size / 0.75f + 1));
  }

  private static <T> ValueCodec codec(
      Kind kind, ValueCodec.Writer<T> writer, ValueCodec.Reader<Object> reader) {
    return ValueCodec.of(
        kind,
        Object.class,
        (value, encoder, out) -> writer.write(Unchecked.cast(value), encoder, out),
        reader);
  }

  private static <T> ValueCodec assembled(
      ValueCodec.Writer<T> writer, ValueCodec.Reader<Object> reader) {
    return codec(Kind.ASSEMBLED, writer, reader);
  }

  private static ValueCodec filled(IntFunction<Collection<Object>> create) {
    return codec(
        Kind.FILLED,
        ContainerCodecs::writeElements,
        (decoder, in) -> {
          int size = readInt(in);
          return readElements(decoder.created(create.apply(size)), size, decoder, in);
        });
  }

  private static <T extends Collection<?>> ValueCodec ordered(
      Function<T, @Nullable Object> comparatorOf,
      Function<Comparator<Object>, Collection<Object>> create) {
    return assembled(
        (T elements, Encoder encoder, ByteOutput out) -> {
          encoder.writePart(comparatorOf.apply(elements), out);
          writeElements(elements, encoder, out);
        },
        (decoder, in) ->
            readElements(create.apply(readAny(decoder, in)), readInt(in), decoder, in));
  }

  private static ValueCodec copied(Function<List<Object>, Object> copy) {
    return assembled(
        ContainerCodecs::writeElements,
        (decoder, in) -> {
          int size = readInt(in);
          return copy.apply(readElements(new ArrayList<>(size), size, decoder, in));
        });
  }

  private static ValueCodec filledMap(IntFunction<Map<Object, Object>> create) {
    return codec(
        Kind.FILLED,
        ContainerCodecs::writeEntries,
        (decoder, in) -> {
          int size = readInt(in);
          return readEntries(decoder.created(create.apply(size)), size, decoder, in);
        });
  }

  private static ValueCodec linkedHashMap() {
    return codec(
        Kind.FILLED,
        (LinkedHashMap<?, ?> map, Encoder encoder, ByteOutput out) -> {
          out.writeByte(isInAccessOrder(map) ? 1 : 0);
          writeEntries(map, encoder, out);
        },
        (decoder, in) -> {
          boolean accessOrder = in.readByte() == 1;
          int size = readInt(in);
          return readEntries(
              decoder.created(new LinkedHashMap<>(capacity(size), 0.75f, accessOrder)),
              size,
              decoder,
              in);
        });
  }

  /** The map has no getter for this, so an emptied clone is tried out. */
  @SuppressWarnings("NonApiType") // No other map has this state.
  static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
    Map<Boolean, Boolean> trial = Unchecked.cast(map.clone());
    trial.clear();
    trial.put(false, false);
    trial.put(true, true);
    trial.replace(false, true);
    return trial.keySet().iterator().next();
  }

  private static ValueCodec treeMap() {
    return assembled(
        (TreeMap<?, ?> map, Encoder encoder, ByteOutput out) -> {
          encoder.writePart(map.comparator(), out);
          writeEntries(map, encoder, out);
        },
        (decoder, in) -> {
          Comparator<Object> comparator = readAny(decoder, in);
          return readEntries(new TreeMap<>(comparator), readInt(in), decoder, in);
        });
  }

  private static ValueCodec immutableMap() {
    return assembled(
        ContainerCodecs::writeEntries,
        (decoder, in) -> {
          Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[readInt(in)];
          for (int i = 0; i < entries.length; i++) {
            entries[i] = Map.entry(readAny(decoder, in), readAny(decoder, in));
          }
          return Map.ofEntries(entries);
        });
  }

  private static ValueCodec enumMap() {
    return assembled(
        (Map<?, ?> map, Encoder encoder, ByteOutput out) -> {
          writeAnyConstant(map.keySet(), encoder, out);
          writeEntries(map, encoder, out);
        },
        (decoder, in) ->
            readEntries(
                Unchecked.cast(newEnumMap(readAny(decoder, in))), readInt(in), decoder, in));
  }

  private static ValueCodec enumSet() {
    return assembled(
        (EnumSet<?> set, Encoder encoder, ByteOutput out) -> {
          writeAnyConstant(set.isEmpty() ? EnumSet.complementOf(set) : set, encoder, out);
          writeElements(set, encoder, out);
        },
        (decoder, in) ->
            readElements(
                Unchecked.<Set<Object>>cast(newEnumSet(readAny(decoder, in))),
                readInt(in),
                decoder,
                in));
  }

  /** A constant stands for its enum. Without one, only Java serialization can see the type. */
  private static void writeAnyConstant(Set<?> constants, Encoder encoder, ByteOutput out) {
    if (constants.isEmpty()) {
      throw new Unsuited();
    }
    encoder.writePart(constants.iterator().next(), out);
  }

  private static <E extends Enum<E>> Object newEnumMap(Enum<E> constant) {
    return new EnumMap<E, Object>(constant.getDeclaringClass());
  }

  private static <E extends Enum<E>> Object newEnumSet(Enum<E> constant) {
    return EnumSet.noneOf(constant.getDeclaringClass());
  }

  private static <T> ValueCodec pair(
      Function<T, Map.Entry<?, ?>> entryOf, BiFunction<Object, Object, Object> create) {
    return assembled(
        (T value, Encoder encoder, ByteOutput out) -> {
          Map.Entry<?, ?> entry = entryOf.apply(value);
          encoder.writePart(entry.getKey(), out);
          encoder.writePart(entry.getValue(), out);
        },
        (decoder, in) -> create.apply(readAny(decoder, in), readAny(decoder, in)));
  }

  /**
   * Writes what a view wraps instead of what it shows. That keeps the wrapped object's class and
   * comparator, and its identity where the same value also holds it directly.
   */
  private static <T> ValueCodec view(Class<? super T> wrappedType, Function<T, Object> wrap) {
    return assembled(
        (view, encoder, out) -> {
          Object wrapped = wrappedBy(view, encoder.probe());
          if (!wrappedType.isInstance(wrapped)) { // It showed its serial proxy instead.
            throw new Unsuited();
          }
          if (view.getClass().getName().startsWith("java.util.Collections$Synchronized")) {
            synchronized (view) {
              encoder.writePart(wrapped, out);
            }
          } else {
            encoder.writePart(wrapped, out);
          }
        },
        (decoder, in) -> wrap.apply(readAny(decoder, in)));
  }

  private static Object wrappedBy(Object view, SerialProbe probe) {
    try {
      return probe.partsOf(view).get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void writeElements(Collection<?> elements, Encoder encoder, ByteOutput out) {
    writeInt(elements.size(), out);
    for (Object element : elements) {
      encoder.writePart(element, out);
    }
  }

  private static <C extends Collection<Object>> C readElements(
      C elements, int size, Decoder decoder, ByteInput in) {
    if (decoder.isInCycle() && elements instanceof Set<?>) {
      List<Object> members = readElements(new ArrayList<>(size), size, decoder, in);
      decoder.refillAtEnd(
          () -> {
            elements.clear();
            elements.addAll(members);
          });
      return elements;
    }
    for (int i = 0; i < size; i++) {
      elements.add(readAny(decoder, in));
    }
    return elements;
  }

  private static void writeEntries(Map<?, ?> map, Encoder encoder, ByteOutput out) {
    int left = map.size();
    writeInt(left, out);
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      encoder.writePart(entry.getKey(), out);
      encoder.writePart(entry.getValue(), out);
      left--;
    }
    if (left != 0) { // Another thread changed a concurrent map, which its serial form allows for.
      throw new Unsuited();
    }
  }

  private static Map<Object, Object> readEntries(
      Map<Object, Object> map, int size, Decoder decoder, ByteInput in) {
    if (decoder.isInCycle()) {
      List<Object> parts = readElements(new ArrayList<>(), 2 * size, decoder, in);
      decoder.refillAtEnd(
          () -> {
            map.clear();
            for (int i = 0; i < parts.size(); i += 2) {
              map.put(parts.get(i), parts.get(i + 1));
            }
          });
      return map;
    }
    for (int i = 0; i < size; i++) {
      map.put(readAny(decoder, in), readAny(decoder, in));
    }
    return map;
  }

  /** Reads a part, which may be null, as the type that it had when it was written. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T readAny(Decoder decoder, ByteInput in) {
    return Unchecked.cast(decoder.readPart(in));
  }
}
