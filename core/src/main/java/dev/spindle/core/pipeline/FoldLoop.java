package dev.spindle.core.pipeline;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.function.Merger;
import java.util.concurrent.Callable;

/** A {@link Specializer} template. */
final class FoldLoop implements Callable<Object> {
  private final Cursor<?> input;
  private final Merger<Object, Object, Object> function;
  private final Object zero;

  FoldLoop(Cursor<?> input, Merger<Object, Object, Object> function, Object zero) {
    this.input = input;
    this.function = function;
    this.zero = zero;
  }

  @Override
  public Object call() throws Exception {
    Object total = zero;
    for (Object record = input.next(); record != Cursor.END; record = input.next()) {
      total = function.call(total, Unchecked.cast(record));
    }
    return total;
  }
}
