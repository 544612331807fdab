package dev.spindle.core.codec;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Estimates the heap that an object graph takes. JDK classes, whose fields are closed to
 * reflection, are modelled through their public methods. The same graph gives the same answer.
 */
public final class SizeEstimator {
  /** HotSpot compresses references in heaps of less than 32 GiB. */
  private static final int REFERENCE = Runtime.getRuntime().maxMemory() < 32L << 30 ? 4 : 8;

  private static final int OBJECT_HEADER = 12;
  private static final int ARRAY_HEADER = 16;
  private static final int SAMPLES = 128;
  private static final int GLANCE_DEPTH = 3;
  private static final int MIN_BULK = 2 << 10;
  private static final int TYPICAL_ELEMENT = 24;

  /**
   * @param closed whether some of its references cannot be read
   * @param elementWidth 0 unless it is an array
   */
  private record Layout(long bytes, List<Field> references, boolean closed, int elementWidth) {}

  /**
   * @param weight how many objects like this one it stands for
   */
  private record Visit(Object object, double weight) {}

  private static final ClassValue<Layout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
          return layoutOf(type);
        }
      };

  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final SplittableRandom random = new SplittableRandom(1);

  private SizeEstimator() {}

  /**
   * Returns bytes. Classes, class loaders, threads, enum constants and the {@link Unsized} count as
   * nothing.
   */
  public static long estimate(@Nullable Object root) {
    SizeEstimator walk = new SizeEstimator();
    walk.push(root, 1);
    return walk.measurePending();
  }

  /**
   * For a list in which a few elements may outweigh the rest, so that a plain sample would miss
   * them. It glances at every element, and samples each order of magnitude apart.
   */
  public static long estimateUneven(List<?> elements) {
    Map<Integer, List<Object>> byMagnitude = new TreeMap<>();
    for (Object element : elements) {
      long bulk = bulkOf(element);
      if (bulk > 0) {
        byMagnitude
            .computeIfAbsent(Long.numberOfLeadingZeros(bulk) / 2, unused -> new ArrayList<>())
            .add(element);
      }
    }
    SizeEstimator walk = new SizeEstimator();
    byMagnitude.values().forEach(alike -> walk.pushElements(alike, 1));
    walk.pushElements(new WithoutBulky(elements), 1);
    return elements.size() * bytesPerElement(elements) + walk.measurePending();
  }

  /**
   * A glance, quick enough for every record: roughly the bytes of the arrays, strings and
   * collections near the top of an object, or 0 if they are small.
   */
  public static long bulkOf(@Nullable Object object) {
    long bytes = glance(object, GLANCE_DEPTH);
    return bytes < MIN_BULK ? 0 : bytes;
  }

  /** The commonest classes, in a method that the compiler inlines. */
  private static long glance(@Nullable Object object, int depth) {
    if (object == null || object instanceof Number) {
      return 0;
    } else if (object instanceof Tuple2<?, ?> pair && depth > 0) {
      return glance(pair._1(), depth - 1) + glance(pair._2(), depth - 1);
    } else if (object instanceof String text) {
      return text.length();
    } else if (object instanceof double[] numbers) {
      return (long) Double.BYTES * numbers.length;
    }
    return glanceInside(object, depth);
  }

  private static long glanceInside(Object object, int depth) {
    Layout layout = LAYOUTS.get(object.getClass());
    if (object instanceof Object[] array) {
      return glanceAtElements(Arrays.asList(array), depth);
    } else if (layout.elementWidth > 0) {
      return (long) layout.elementWidth * Array.getLength(object);
    } else if (layout.closed) {
      if (object instanceof Collection<?> elements) {
        return glanceAtElements(elements, depth);
      }
      return object instanceof Map<?, ?> map
          ? 2L * TYPICAL_ELEMENT * map.size()
          : hiddenArrayBytes(object);
    }
    long bytes = 0;
    for (int i = 0; depth > 0 && i < layout.references.size(); i++) {
      bytes += glance(SerialForm.valueOf(layout.references.get(i), object), depth - 1);
    }
    return bytes;
  }

  private static long glanceAtElements(Collection<?> elements, int depth) {
    int size = elements.size();
    long last =
        depth > 0
                && size > 0
                && elements instanceof List<?> list
                && elements instanceof RandomAccess
            ? glance(list.get(size - 1), depth - 1)
            : 0;
    return (long) TYPICAL_ELEMENT * size + last;
  }

  /** A view with null in place of each element that has bulk. */
  private static final class WithoutBulky extends AbstractList<@Nullable Object>
      implements RandomAccess {
    private final List<?> elements;

    WithoutBulky(List<?> elements) {
      this.elements = elements;
    }

    @Override
    public @Nullable Object get(int index) {
      Object element = elements.get(index);
      return bulkOf(element) > 0 ? null : element;
    }

    @Override
    public int size() {
      return elements.size();
    }
  }

  private long measurePending() {
    double total = 0;
    while (!pending.isEmpty()) {
      Visit visit = pending.pop();
      if (visited.add(visit.object)) {
        total += visit.weight * measure(visit.object, visit.weight);
      }
    }
    return Math.round(total);
  }

  private void push(@Nullable Object object, double weight) {
    if (object != null
        && !(object instanceof Class<?>
            || object instanceof ClassLoader
            || object instanceof Thread
            || object instanceof Enum<?>)) {
      pending.push(new Visit(object, weight));
    }
  }

  /** Returns the bytes of the object itself, and queues what it refers to. */
  private long measure(Object object, double weight) {
    Layout layout = LAYOUTS.get(object.getClass());
    if (layout.elementWidth > 0) {
      if (object instanceof Object[] array) {
        pushElements(Arrays.asList(array), weight);
      }
      return arrayBytes(Array.getLength(object), layout.elementWidth);
    }
    for (Field field : layout.references) {
      push(SerialForm.valueOf(field, object), weight);
    }
    return layout.bytes + (layout.closed ? measureInside(object, weight) : 0);
  }

  @SuppressWarnings("ByteBufferBackingArray") // A slice keeps the whole array alive.
  private long measureInside(Object object, double weight) {
    if (object instanceof String text) {
      return arrayBytes(text.length(), looksLatin1(text) ? 1 : 2);
    } else if (object instanceof Collection<?> elements) {
      pushElements(elements, weight);
      return ARRAY_HEADER + elements.size() * bytesPerElement(object);
    } else if (object instanceof Map<?, ?> map) {
      pushElements(map.keySet(), weight);
      pushElements(map.values(), weight);
      return ARRAY_HEADER + map.size() * bytesPerElement(object);
    } else if (object instanceof Map.Entry<?, ?> entry) {
      push(entry.getKey(), weight);
      push(entry.getValue(), weight);
    } else if (object instanceof Optional<?> optional) {
      push(optional.orElse(null), weight);
    } else if (object instanceof AtomicReference<?> reference) {
      push(reference.get(), weight);
    } else if (object instanceof BigDecimal number && number.precision() > 18) {
      push(number.unscaledValue(), weight);
    } else if (object instanceof ByteBuffer buffer && buffer.hasArray()) {
      push(buffer.array(), weight);
    }
    return hiddenArrayBytes(object);
  }

  private static long hiddenArrayBytes(Object object) {
    if (object instanceof BigInteger number) {
      return arrayBytes(number.bitLength() / Integer.SIZE + 1, Integer.BYTES);
    } else if (object instanceof BitSet bits) {
      return arrayBytes(bits.size() / Byte.SIZE, 1);
    } else if (object instanceof StringBuilder text) {
      return arrayBytes(text.capacity(), looksLatin1(text) ? 1 : 2);
    } else if (object instanceof StringBuffer text) {
      return arrayBytes(text.capacity(), looksLatin1(text) ? 1 : 2);
    } else if (object instanceof ByteArrayOutputStream bytes) {
      return arrayBytes(bytes.size(), 1);
    }
    return 0;
  }

  /** A collection's own nodes and slots, with the room that it typically has to spare. */
  private static long bytesPerElement(Object collection) {
    if (collection instanceof LinkedList<?>) {
      return align(OBJECT_HEADER + 3L * REFERENCE);
    }
    if (collection instanceof LinkedHashMap<?, ?> || collection instanceof LinkedHashSet<?>) {
      return align(OBJECT_HEADER + Integer.BYTES + 5L * REFERENCE) + 2L * REFERENCE;
    }
    if (collection instanceof Map<?, ?> || collection instanceof Set<?>) {
      return align(OBJECT_HEADER + Integer.BYTES + 3L * REFERENCE) + 2L * REFERENCE;
    }
    return REFERENCE * 5L / 4;
  }

  /**
   * Samples a large collection twice. The first sample stands for itself alone and is visited
   * first, so that what all the elements share is counted once and not multiplied.
   */
  private void pushElements(Collection<?> elements, double weight) {
    int size = elements.size();
    if (size <= 4 * SAMPLES) {
      for (Object element : elements) {
        push(element, weight);
      }
      return;
    }
    List<?> sample = sample(elements, size);
    for (int i = 1; i < sample.size(); i += 2) {
      push(sample.get(i), weight * (size - SAMPLES) / SAMPLES);
    }
    for (int i = 0; i < sample.size(); i += 2) {
      push(sample.get(i), weight);
    }
  }

  /** Takes one element at random from each of {@code 2 * SAMPLES} equal stretches. */
  private List<?> sample(Collection<?> elements, int size) {
    List<@Nullable Object> sample = new ArrayList<>(2 * SAMPLES);
    Iterator<?> cursor = elements.iterator();
    int position = 0;
    for (long i = 0; i < 2 * SAMPLES; i++) {
      int index = (int) random.nextLong(i * size / (2 * SAMPLES), (i + 1) * size / (2 * SAMPLES));
      if (elements instanceof List<?> list && elements instanceof RandomAccess) {
        sample.add(list.get(index));
        continue;
      }
      for (; position <= index && cursor.hasNext(); position++) {
        Object element = cursor.next();
        if (position == index) {
          sample.add(element);
        }
      }
    }
    return sample;
  }

  private static boolean looksLatin1(CharSequence text) {
    for (int i = 0; i < text.length(); i += 1 + text.length() / SAMPLES) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  private static Layout layoutOf(Class<?> type) {
    if (Unsized.class.isAssignableFrom(type)) {
      return new Layout(0, List.of(), false, 0);
    }
    long bytes = OBJECT_HEADER;
    List<Field> references = new ArrayList<>();
    boolean closed = false;
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers())) {
          continue;
        }
        bytes += widthOf(field.getType());
        if (field.getType().isPrimitive()) {
          continue;
        }
        // The JDK stays closed even where a flag opens it, so that estimates do not depend on
        // flags.
        if (!Classes.isFromJdk(level) && field.trySetAccessible()) {
          references.add(field);
        } else {
          closed = true;
        }
      }
    }
    return new Layout(
        align(bytes), references, closed, type.isArray() ? widthOf(type.getComponentType()) : 0);
  }

  private static int widthOf(Class<?> type) {
    if (!type.isPrimitive()) {
      return REFERENCE;
    }
    return switch (type.getName()) {
      case "long", "double" -> 8;
      case "int", "float" -> 4;
      case "short", "char" -> 2;
      default -> 1;
    };
  }

  private static long arrayBytes(long length, int width) {
    return align(ARRAY_HEADER + length * width);
  }

  private static long align(long bytes) {
    return (bytes + 7) & -8L;
  }
}
