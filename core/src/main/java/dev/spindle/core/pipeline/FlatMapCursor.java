package dev.spindle.core.pipeline;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Mapper;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A {@link Specializer} template. */
final class FlatMapCursor extends Cursor<Object> {
  private final Cursor<?> input;
  private final Mapper<@Nullable Object, Iterator<?>> function;
  private @Nullable Iterator<?> current;

  FlatMapCursor(Cursor<?> input, Mapper<@Nullable Object, Iterator<?>> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public @Nullable Object next() throws Exception {
    Iterator<?> records = current;
    while (records == null || !records.hasNext()) {
      Object record = input.next();
      if (record == END) {
        current = null;
        return END;
      }
      records =
          requireNonNull(
              function.call(Unchecked.cast(record)),
              "A flatMap function returned null instead of an iterator");
      current = records;
    }
    return records.next();
  }
}
