package dev.spindle.sql.vector;

import dev.spindle.core.pipeline.Cursor;
import org.jspecify.annotations.Nullable;

/** A stream of batches. It passes over those without rows, so that no consumer meets one. */
public abstract class BatchCursor extends Cursor<Batch> {
  private boolean ended;

  /** Returns null at the end. */
  public static @Nullable Batch read(Cursor<Batch> batches) throws Exception {
    Object next = batches.next();
    return next == END ? null : (Batch) next;
  }

  /** Returns null at the end, and is then not called again. */
  protected abstract @Nullable Batch produce() throws Exception;

  @Override
  public final Object next() throws Exception {
    while (!ended) {
      Batch batch = produce();
      if (batch == null) {
        ended = true;
      } else if (batch.size() > 0) {
        return batch;
      }
    }
    return END;
  }
}
