package dev.spindle.core.storage;

import dev.spindle.core.pipeline.Cursor;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a list, with a check for a kill now and then. */
final class ListCursor<T> extends Cursor<T> {
  private static final int RECORDS_PER_CHECK = 16;

  private final Runnable checkNotAborted;
  private final Runnable atEnd;
  private List<@Nullable Object> records;
  private int index;

  ListCursor(List<@Nullable Object> records, Runnable checkNotAborted, Runnable atEnd) {
    this.records = records;
    this.checkNotAborted = checkNotAborted;
    this.atEnd = atEnd;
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
    return index < records.size() ? records.get(index++) : end();
  }

  private Object end() {
    records = Collections.emptyList();
    atEnd.run();
    return END;
  }
}
