package dev.spindle.core.memory;

import java.lang.ref.SoftReference;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Large arrays that operators have finished with. A new one for every task would have to be zeroed,
 * copied by each collection that it outlives, and faulted in from the operating system. The
 * collector may empty the pool. Thread-safe.
 */
final class ArrayPool {
  /** Shorter arrays are cheaper to make again. */
  static final int MIN_LENGTH = 16 << 10;

  private record Shape(Class<?> element, int length) {
    static Shape of(Object array) {
      return new Shape(array.getClass().getComponentType(), Array.getLength(array));
    }

    long bytes() {
      return (long) length
          * (element == long.class ? Long.BYTES : element == int.class ? Integer.BYTES : 1);
    }
  }

  private final long maxIdleBytes;

  /** The shape that was least recently used comes first. */
  private final Map<Shape, Deque<SoftReference<Object>>> idle =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  private long idleBytes;

  ArrayPool(long maxIdleBytes) {
    this.maxIdleBytes = maxIdleBytes;
  }

  /**
   * Returns an array with any contents. Its length is rounded up to three significant bits, so that
   * similar tasks ask for the same shapes.
   */
  Object take(Class<?> element, int length) {
    int step = Integer.highestOneBit(length) / 4;
    Shape shape = new Shape(element, (length + step - 1) / step * step);
    Object array = poll(shape);
    return array != null ? array : Array.newInstance(element, shape.length());
  }

  synchronized void give(Object array) {
    Shape shape = Shape.of(array);
    idle.computeIfAbsent(shape, unused -> new ArrayDeque<>()).push(new SoftReference<>(array));
    idleBytes += shape.bytes();
    while (idleBytes > maxIdleBytes) {
      poll(idle.keySet().iterator().next());
    }
  }

  private synchronized @Nullable Object poll(Shape shape) {
    Deque<SoftReference<Object>> arrays = idle.get(shape);
    if (arrays == null) {
      return null;
    }
    Object array = arrays.pop().get();
    idleBytes -= shape.bytes();
    if (arrays.isEmpty()) {
      idle.remove(shape);
    }
    return array;
  }
}
