package dev.spindle.hdfs.input;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Counts a reader's records, names its input in errors, and closes it as soon as it ends. */
public final class SplitCursor<T> extends Cursor<T> {
  private final SplitReader reader;
  private final Object input;
  private final ReadErrors errors;
  private final RunningTask task;

  /**
   * All that the task keeps until it ends, since it may read many splits, each with its buffers.
   */
  private final AtomicReference<@Nullable Closeable> whileOpen = new AtomicReference<>(this::close);

  private long records;
  private boolean closed;

  private SplitCursor(SplitReader reader, Object input, ReadErrors errors, RunningTask task) {
    this.reader = reader;
    this.input = input;
    this.errors = errors;
    this.task = task;
  }

  /** {@code input} is what messages name. */
  public static <T> Cursor<T> open(
      SplitReader reader, Object input, ReadErrors errors, RunningTask task) throws Exception {
    SplitCursor<T> cursor = new SplitCursor<>(reader, input, errors, task);
    AtomicReference<@Nullable Closeable> whileOpen = cursor.whileOpen;
    task.listeners()
        .closeAtEnd(
            () -> {
              Closeable open = whileOpen.get();
              if (open != null) {
                open.close();
              }
            });
    try {
      task.checkNotAborted();
      reader.open();
    } catch (IOException e) {
      cursor.fail(e);
    }
    return cursor;
  }

  @Override
  public @Nullable Object next() throws Exception {
    if (closed) {
      return END;
    }
    try {
      Object record = reader.read();
      if (record != END) {
        records += reader.recordsIn(record);
        return record;
      }
      close();
    } catch (IOException e) {
      fail(e);
    }
    return END;
  }

  private void fail(IOException failure) throws IOException {
    task.checkNotAborted(); // An interrupt looks like a damaged file.
    errors.skipOrThrow(failure, input);
    close();
  }

  private void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    whileOpen.set(null);
    try (reader) {
      task.metrics().add(Metric.INPUT_RECORDS, records);
      task.metrics().add(Metric.INPUT_BYTES, reader.bytesRead());
    }
  }
}
