package dev.spindle.api.transform;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import scala.Tuple2;

/** A {@link Specializer} template. */
final class MapValuesCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final Mapper<Object, Object> function;

  MapValuesCursor(Cursor<?> input, Mapper<Object, Object> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public Object next() throws Exception {
    Object record = input.next();
    if (record == END) {
      return END;
    }
    Tuple2<?, ?> pair = Unchecked.cast(record);
    return new Tuple2<>(pair._1(), function.call(pair._2()));
  }
}
