package dev.spindle.core.codec;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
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
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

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

  /**
   * @param closed whether some of its references cannot be read
   */
  private record Layout(long bytes, List<Field> references, boolean closed) {}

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

  /** Returns bytes. Classes, class loaders, threads and enum constants count as nothing. */
  public static long estimate(@Nullable Object root) {
    SizeEstimator walk = new SizeEstimator();
    walk.push(root, 1);
    double total = 0;
    while (!walk.pending.isEmpty()) {
      Visit visit = walk.pending.pop();
      if (walk.visited.add(visit.object)) {
        total += visit.weight * walk.measure(visit.object, visit.weight);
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
    Class<?> type = object.getClass();
    if (type.isArray()) {
      if (object instanceof Object[] array) {
        pushElements(Arrays.asList(array), weight);
      }
      return arrayBytes(Array.getLength(object), widthOf(type.getComponentType()));
    }
    Layout layout = LAYOUTS.get(type);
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
    return new Layout(align(bytes), references, closed);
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
