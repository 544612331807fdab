package dev.spindle.core.shuffle;

import dev.spindle.core.codec.Unsized;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** The values of a key that outgrew memory. Each iteration reads them from disk again. */
final class SpilledValues implements Iterable<Object>, Serializable, Unsized {
  private final transient Supplier<Cursor<Object>> values;

  SpilledValues(Supplier<Cursor<Object>> values) {
    this.values = values;
  }

  SpilledValues map(Mapper<Object, Object> function) {
    return new SpilledValues(() -> values.get().map(function));
  }

  @Override
  public Iterator<Object> iterator() {
    return values.get().asIterator();
  }

  List<Object> toList() {
    List<Object> list = new ArrayList<>();
    forEach(list::add);
    return list;
  }

  /** Prints as a smaller group does. */
  @Override
  public String toString() {
    return toList().toString();
  }

  /** The file is of no use to another process. */
  private Object writeReplace() {
    return toList();
  }
}
