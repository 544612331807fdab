package dev.spindle.core.storage;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.pipeline.Cursor;
import dev.spindle.core.task.RunningTask;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a stored partition. Its first page is read at once, while the caller can still choose to
 * recompute instead.
 */
final class StoredRecords<T> extends Cursor<T> {
  private final InputStream stream;
  private final RunningTask task;
  private final Runnable onDamage;
  private final Decoder decoder;
  private final PageReader reader;
  private final ByteInput in = new ByteInput();
  private @Nullable Page page;
  private int remaining;

  StoredRecords(InputStream stream, RunningTask task, Runnable onDamage) throws IOException {
    this.stream = stream;
    this.task = task;
    this.onDamage = onDamage;
    this.decoder = task.codecs().newDecoder();
    this.reader = new PageReader(stream, decoder);
    task.listeners().closeAtEnd(stream);
    readPage();
  }

  @Override
  public @Nullable Object next() throws IOException {
    while (remaining == 0) {
      if (page == null) {
        return END;
      }
      readPage();
    }
    remaining--;
    return decoder.read(in);
  }

  private void readPage() throws IOException {
    task.checkNotAborted();
    try {
      page = reader.next(page);
    } catch (IOException e) {
      onDamage.run();
      throw e;
    }
    if (page == null) {
      stream.close();
    } else {
      in.moveTo(page.bytes(), 0);
      remaining = page.count();
    }
  }
}
