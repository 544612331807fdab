package dev.spindle.core.pipeline;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import org.jspecify.annotations.Nullable;

/** A {@link Specializer} template. */
final class FilterCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final Mapper<@Nullable Object, Boolean> keep;

  FilterCursor(Cursor<?> input, Mapper<@Nullable Object, Boolean> keep) {
    this.input = input;
    this.keep = keep;
  }

  @Override
  public @Nullable Object next() throws Exception {
    while (true) {
      Object record = input.next();
      if (record == END || keep.call(Unchecked.cast(record))) {
        return record;
      }
    }
  }
}
