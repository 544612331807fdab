package dev.spindle.core.storage;

import dev.spindle.core.pipeline.Cursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a list, with a check for a kill now and then. */
final class ListCursor<T> extends Cursor<T> {
  private static final int RECORDS_PER_CHECK = 16;

  private final List<@Nullable Object> records;
  private final Runnable checkNotAborted;
  private int index;

  ListCursor(List<@Nullable Object> records, Runnable checkNotAborted) {
    this.records = records;
    this.checkNotAborted = checkNotAborted;
  }

  @Override
  public @Nullable List<?> backingList() {
    return index == 0 ? records : null;
  }

  @Override
  public @Nullable Object next() {
    if (index % RECORDS_PER_CHECK == 0) {
      checkNotAborted.run();
    }
    return index < records.size() ? records.get(index++) : END;
  }
}
