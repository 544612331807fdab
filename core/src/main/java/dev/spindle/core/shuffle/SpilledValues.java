package dev.spindle.core.shuffle;

import dev.spindle.core.pipeline.Cursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import scala.Tuple2;

/** The values of a key that outgrew memory. Each iteration reads them from disk again. */
final class SpilledValues implements Iterable<Object>, Serializable {
  private final transient Supplier<Cursor<Tuple2<Object, Object>>> pairs;

  SpilledValues(Supplier<Cursor<Tuple2<Object, Object>>> pairs) {
    this.pairs = pairs;
  }

  @Override
  public Iterator<Object> iterator() {
    return pairs.get().<Object>map(Tuple2::_2).asIterator();
  }

  List<Object> toList() {
    List<Object> values = new ArrayList<>();
    forEach(values::add);
    return values;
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
