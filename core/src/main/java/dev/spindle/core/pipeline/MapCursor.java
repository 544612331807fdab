package dev.spindle.core.pipeline;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import org.jspecify.annotations.Nullable;

/** A {@link Specializer} template. */
final class MapCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final Mapper<@Nullable Object, ?> function;

  MapCursor(Cursor<?> input, Mapper<@Nullable Object, ?> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public @Nullable Object next() throws Exception {
    Object record = input.next();
    return record == END ? END : function.call(Unchecked.cast(record));
  }
}
