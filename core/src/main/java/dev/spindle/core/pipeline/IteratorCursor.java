package dev.spindle.core.pipeline;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** A {@link Specializer} template. */
final class IteratorCursor extends Cursor<Object> {
  private @Nullable Iterator<?> records;

  IteratorCursor(Iterator<?> records) {
    this.records = records;
  }

  @Override
  public @Nullable Object next() {
    if (records != null && records.hasNext()) {
      return records.next();
    }
    records = null; // A user's iterator may have closed its resources and fail if asked again.
    return END;
  }
}
