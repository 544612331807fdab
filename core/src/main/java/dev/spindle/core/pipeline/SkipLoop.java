package dev.spindle.core.pipeline;

import java.util.concurrent.Callable;

/**
 * A {@link Specializer} template. With the cursor inlined, a record that nobody looks at is often
 * not even built.
 */
final class SkipLoop implements Callable<Long> {
  private final Cursor<?> input;
  private final long limit;

  SkipLoop(Cursor<?> input, long limit) {
    this.input = input;
    this.limit = limit;
  }

  @Override
  public Long call() throws Exception {
    long skipped = 0;
    while (skipped < limit && input.next() != Cursor.END) {
      skipped++;
    }
    return skipped;
  }
}
