package dev.spindle.core.codec;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A hash of what objects hold, which is the same in every JVM. It looks at a bounded part of each,
 * needs nothing to be serializable, and calls no {@code hashCode} of the user's. Not thread-safe.
 */
public final class Fingerprint {
  private static final int MOST_PARTS = 256;
  private static final int MOST_ELEMENTS = 32;
  private static final int MOST_DEPTH = 8;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          try {
            List<Field> fields = SerialForm.fields(type, false);
            fields.removeIf(field -> !field.trySetAccessible());
            return fields;
          } catch (NoClassDefFoundError typeOfAFieldIsMissing) {
            return List.of();
          }
        }
      };

  private long hash;
  private int partsLeft;

  /** The order of the calls matters. */
  public void add(@Nullable Object value) {
    partsLeft = MOST_PARTS;
    visit(value, MOST_DEPTH);
  }

  public long value() {
    return hash;
  }

  private void visit(@Nullable Object value, int depth) {
    if (--partsLeft < 0 || depth == 0 || value == null) {
      mix(0);
    } else if (value instanceof Enum<?> constant) {
      mix(constant.name().hashCode());
    } else if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      mix(length);
      for (int i = 0; i < length; i += 1 + length / MOST_ELEMENTS) {
        visit(Array.get(value, i), depth - 1);
      }
    } else if (Classes.isFromJdk(value.getClass())) {
      visitJdkValue(value, depth);
    } else {
      for (Field field : FIELDS.get(value.getClass())) {
        visit(SerialForm.valueOf(field, value), depth - 1);
      }
    }
  }

  /** The fields of these are closed to reflection. */
  private void visitJdkValue(Object value, int depth) {
    if (value instanceof CharSequence text) {
      mix(text.toString().hashCode());
    } else if (value instanceof Comparable<?>) { // Numbers, times and UUIDs hash their value.
      mix(value.hashCode());
    } else if (value instanceof List<?> list) {
      mix(list.size());
      Iterator<?> elements = list.iterator();
      for (int i = 0; i < MOST_ELEMENTS && elements.hasNext(); i++) {
        visit(elements.next(), depth - 1);
      }
    } else if (value instanceof Collection<?> elements) {
      visitUnordered(elements, depth);
    } else if (value instanceof Map<?, ?> map) {
      visitUnordered(map.entrySet(), depth);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      visit(entry.getKey(), depth - 1);
      visit(entry.getValue(), depth - 1);
    } else if (value instanceof Optional<?> optional) {
      visit(optional.orElse(null), depth - 1);
    }
  }

  /** Their order may differ between JVMs, so all are treated alike, or none is looked at. */
  private void visitUnordered(Collection<?> elements, int depth) {
    mix(elements.size());
    if (elements.isEmpty() || elements.size() > MOST_ELEMENTS) {
      return;
    }
    int partsEach = partsLeft / 2 / elements.size();
    partsLeft /= 2;
    long sum = 0;
    for (Object element : elements) {
      Fingerprint one = new Fingerprint();
      one.partsLeft = partsEach;
      one.visit(element, depth - 1);
      sum += one.hash;
    }
    mix(sum);
  }

  private void mix(long word) {
    hash = Long.rotateLeft((hash + word + 1) * MIXER, Integer.SIZE) * MIXER;
  }
}
