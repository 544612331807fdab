package dev.spindle.api.sample;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gives each record as many times as a function says. */
final class RepeatCursor<T> extends Cursor<T> {
  private final Cursor<T> input;
  private final ToLongFunction<T> times;
  private @Nullable Object current;
  private long remaining;

  RepeatCursor(Cursor<T> input, ToLongFunction<T> times) {
    this.input = input;
    this.times = times;
  }

  @Override
  public @Nullable Object next() throws Exception {
    while (remaining == 0) {
      current = input.next();
      if (current == END) {
        return END;
      }
      remaining = times.applyAsLong(Unchecked.cast(current));
    }
    remaining--;
    return current;
  }
}
