package dev.spindle.core.storage;

import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A broadcast value as records. One record holds at most 2 GiB, so a larger array, ArrayList,
 * HashSet or HashMap travels as an empty one and then its elements, each on its own. What they
 * share is then copied for each.
 */
public final class BroadcastValues {
  /** Estimates are of the heap, which seldom takes less than the encoded form. */
  private static final long MAX_WHOLE_BYTES = 3L << 29;

  private static final int WHOLE = -1;

  private BroadcastValues() {}

  public static void write(@Nullable Object value, OutputStream out, Codecs codecs)
      throws Exception {
    write(value, MAX_WHOLE_BYTES, out, codecs);
  }

  /** The records are a count or {@link #WHOLE}, the value or an empty container, and its parts. */
  static void write(@Nullable Object value, long maxWholeBytes, OutputStream out, Codecs codecs)
      throws Exception {
    Split split = value == null ? null : split(value);
    boolean whole = split == null || SizeEstimator.estimate(value) <= maxWholeBytes;
    List<Cursor<Object>> records =
        split == null || whole
            ? List.of(Cursor.of(Arrays.asList(WHOLE, value).iterator()))
            : List.of(Cursor.of(List.of(split.size(), split.empty()).iterator()), split.parts());
    StoredRecords.write(Cursor.concat(records.size(), records::get), out, codecs);
  }

  static @Nullable Object read(Cursor<?> records) throws Exception {
    int size = Unchecked.<Integer>cast(records.next());
    Object value = records.next();
    if (size == WHOLE) {
      return value;
    }
    if (value instanceof Object[] empty) {
      Object[] array = Arrays.copyOf(empty, size);
      for (int i = 0; i < size; i++) {
        array[i] = records.next();
      }
      return array;
    }
    for (int i = 0; i < size; i++) {
      if (value instanceof Map<?, ?>) {
        Unchecked.<Map<@Nullable Object, @Nullable Object>>cast(value)
            .put(records.next(), records.next());
      } else {
        Unchecked.<Collection<@Nullable Object>>cast(value).add(records.next());
      }
    }
    return value;
  }

  private record Split(int size, Object empty, Cursor<Object> parts) {}

  /** Subclasses may have state or an order of their own, so only these exact classes are split. */
  private static @Nullable Split split(Object value) {
    if (value instanceof Object[] array) {
      return new Split(
          array.length, Arrays.copyOf(array, 0), Cursor.of(Arrays.asList(array).iterator()));
    }
    if (value instanceof Map<?, ?> map && value.getClass() == HashMap.class) {
      Cursor<Map.Entry<?, ?>> entries = Cursor.of(map.entrySet().iterator());
      return new Split(
          map.size(),
          new HashMap<>(),
          entries.flatMap(
              entry -> Arrays.<Object>asList(entry.getKey(), entry.getValue()).iterator()));
    }
    if (value instanceof Collection<?> elements
        && (value.getClass() == ArrayList.class || value.getClass() == HashSet.class)) {
      return new Split(
          elements.size(),
          value instanceof List<?> ? new ArrayList<>() : new HashSet<>(),
          Cursor.of(elements.iterator()));
    }
    return null;
  }
}
