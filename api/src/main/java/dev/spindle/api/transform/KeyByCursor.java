package dev.spindle.api.transform;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import scala.Tuple2;

/** A {@link Specializer} template. */
final class KeyByCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final Mapper<Object, Object> function;

  KeyByCursor(Cursor<?> input, Mapper<Object, Object> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public Object next() throws Exception {
    Object record = input.next();
    return record == END ? END : new Tuple2<>(function.call(Unchecked.cast(record)), record);
  }
}
