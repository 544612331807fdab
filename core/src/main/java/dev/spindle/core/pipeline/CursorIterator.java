package dev.spindle.core.pipeline;

import dev.spindle.core.common.Unchecked;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A cursor as an iterator. */
final class CursorIterator<T> implements Iterator<T> {
  private static final Object NOTHING = new Object();

  private final Cursor<T> cursor;
  private @Nullable Object held = NOTHING;

  CursorIterator(Cursor<T> cursor) {
    this.cursor = cursor;
  }

  Cursor<T> cursor() {
    return cursor;
  }

  boolean holdsNothing() {
    return held == NOTHING;
  }

  @Override
  public boolean hasNext() {
    if (held == NOTHING) {
      try {
        held = cursor.next();
      } catch (Exception e) {
        throw Unchecked.rethrow(e);
      }
    }
    return held != Cursor.END;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException("The partition has no more records");
    }
    T record = Unchecked.cast(held);
    held = NOTHING;
    return record;
  }
}
