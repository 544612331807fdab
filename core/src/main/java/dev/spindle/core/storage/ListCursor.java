package dev.spindle.core.storage;

import dev.spindle.core.pipeline.Cursor;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of a list, with a check for a kill now and then. */
final class ListCursor<T> extends Cursor<T> {
  private static final int RECORDS_PER_CHECK = 32;

  private final Runnable checkNotAborted;
  private final Runnable atEnd;
  private List<@Nullable Object> records;
  private int index;

  @SuppressWarnings(
      "UnusedVariable") // Keeps the compiler from dropping the loads that warm the cache.
  private int touched;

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
      warmCache();
    }
    return index < records.size() ? records.get(index++) : end();
  }

  /** Reads the headers of the next records together, so that their cache misses overlap. */
  private void warmCache() {
    int strings = 0;
    for (int i = index; i < Math.min(index + RECORDS_PER_CHECK, records.size()); i++) {
      strings += records.get(i) instanceof String ? 1 : 0;
    }
    touched = strings;
  }

  private Object end() {
    records = Collections.emptyList();
    atEnd.run();
    return END;
  }
}
