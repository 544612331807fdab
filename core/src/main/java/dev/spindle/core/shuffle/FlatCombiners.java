package dev.spindle.core.shuffle;

import dev.spindle.core.codec.SizeEstimator;
import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.function.Merger;
import dev.spindle.core.pipeline.Specializer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Specializer} template. While all combiners are numbers of one class, or all null, they
 * lie unboxed in the table's payload; the first that differs moves them all to an array.
 */
final class FlatCombiners extends Combiners {
  private static final int NULLS = 0;
  private static final int LONGS = 1;
  private static final int INTEGERS = 2;
  private static final int DOUBLES = 3;
  private static final int OBJECTS = 4;

  private final KeyTable keys;
  private final @Nullable Mapper<@Nullable Object, ?> create;
  private final Merger<@Nullable Object, @Nullable Object, ?> merge;
  private int form = NULLS;
  private int size;
  private int lastMerged;
  private @Nullable Object[] objects = new Object[0];

  FlatCombiners(KeyTable keys, Aggregation<@Nullable Object, @Nullable Object> aggregation) {
    this.keys = keys;
    this.create = aggregation.create();
    this.merge = aggregation.mergeValue();
  }

  @Override
  void mergeAll(int[] ids, @Nullable Object[] values, int count) throws Exception {
    for (int i = 0; i < count; i++) {
      int id = ids[i];
      if (id < size) {
        mergeInto(id, Unchecked.cast(values[i]));
      } else {
        append(create == null ? values[i] : create.call(Unchecked.cast(values[i])));
      }
    }
    lastMerged = ids[count - 1];
  }

  @Override
  @Nullable Object get(int id) {
    if (form == LONGS) {
      return keys.payload(id);
    }
    if (form == INTEGERS) {
      return (int) keys.payload(id);
    }
    if (form == DOUBLES) {
      return Double.longBitsToDouble(keys.payload(id));
    }
    return form == OBJECTS ? objects[id] : null;
  }

  @Override
  List<?> objects() {
    return form == OBJECTS ? Arrays.asList(objects).subList(0, size) : List.of();
  }

  @Override
  boolean isLastMergedBulky() {
    return form == OBJECTS && SizeEstimator.bulkOf(objects[lastMerged]) > 0;
  }

  @Override
  void clear() {
    objects = new Object[0];
    form = NULLS;
    size = 0;
  }

  /**
   * Spelled out for each form so that the compiler can do without the boxes. It drops one made by
   * {@code new}, but keeps that of {@code valueOf}, whose test for small numbers is also hard to
   * predict.
   */
  @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"})
  @Override
  void mergeInto(int id, Object value) throws Exception {
    KeyTable table = keys;
    if (form == LONGS) {
      Object merged = merge.call(new Long(table.payload(id)), value);
      if (merged instanceof Long number) {
        table.setPayload(id, number);
      } else {
        set(id, merged);
      }
    } else if (form == INTEGERS) {
      Object merged = merge.call(new Integer((int) table.payload(id)), value);
      if (merged instanceof Integer number) {
        table.setPayload(id, number);
      } else {
        set(id, merged);
      }
    } else {
      set(id, merge.call(Unchecked.cast(get(id)), value));
      lastMerged = id;
    }
  }

  private void append(@Nullable Object combiner) {
    if (size == 0) {
      form = formOf(combiner);
    }
    if (form == OBJECTS && size == objects.length) {
      objects = Arrays.copyOf(objects, 2 * size + 8);
    }
    set(size, combiner);
    size++;
  }

  private void set(int id, @Nullable Object combiner) {
    if (form == LONGS && combiner instanceof Long number) {
      keys.setPayload(id, number);
    } else if (form == INTEGERS && combiner instanceof Integer number) {
      keys.setPayload(id, number);
    } else if (form == DOUBLES && combiner instanceof Double number) {
      keys.setPayload(id, Double.doubleToRawLongBits(number));
    } else if (form == OBJECTS) {
      objects[id] = combiner;
    } else if (form != NULLS || combiner != null) {
      boxAll();
      objects[id] = combiner;
    }
  }

  private void boxAll() {
    @Nullable Object[] boxed = new Object[size + 1];
    for (int id = 0; id < size; id++) {
      boxed[id] = get(id);
    }
    objects = boxed;
    form = OBJECTS;
  }

  private static int formOf(@Nullable Object combiner) {
    if (combiner instanceof Long) {
      return LONGS;
    }
    if (combiner instanceof Integer) {
      return INTEGERS;
    }
    if (combiner instanceof Double) {
      return DOUBLES;
    }
    return combiner == null ? NULLS : OBJECTS;
  }
}
