package dev.spindle.api.transform;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import org.apache.spark.api.java.function.DoubleFunction;

/** A {@link Specializer} template. */
final class ToDoubleCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final DoubleFunction<Object> function;

  ToDoubleCursor(Cursor<?> input, DoubleFunction<Object> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public Object next() throws Exception {
    Object record = input.next();
    return record == END ? END : Double.valueOf(function.call(Unchecked.cast(record)));
  }
}
