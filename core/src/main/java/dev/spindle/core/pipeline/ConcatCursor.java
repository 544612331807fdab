package dev.spindle.core.pipeline;

import org.jspecify.annotations.Nullable;

/** Several cursors, one after another. */
final class ConcatCursor<T> extends Cursor<T> {
  private final int count;
  private final Opener<T> opener;
  private int opened;
  private @Nullable Cursor<T> current;

  ConcatCursor(int count, Opener<T> opener) {
    this.count = count;
    this.opener = opener;
  }

  @Override
  public @Nullable Object next() throws Exception {
    while (true) {
      Object record = current == null ? END : current.next();
      if (record != END) {
        return record;
      }
      current = null; // Lets go of its buffers before the next one takes its own.
      if (opened == count) {
        return END;
      }
      current = opener.open(opened++);
    }
  }
}
