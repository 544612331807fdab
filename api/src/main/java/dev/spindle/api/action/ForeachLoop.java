package dev.spindle.api.action;

import dev.spindle.core.common.Unchecked;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.pipeline.Specializer;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.function.VoidFunction;

/** A {@link Specializer} template. */
final class ForeachLoop implements Callable<Boolean> {
  private final Cursor<?> input;
  private final VoidFunction<Object> function;

  ForeachLoop(Cursor<?> input, VoidFunction<Object> function) {
    this.input = input;
    this.function = function;
  }

  @Override
  public Boolean call() throws Exception {
    for (Object record = input.next(); record != Cursor.END; record = input.next()) {
      function.call(Unchecked.cast(record));
    }
    return true;
  }
}
