package dev.spindle.core.storage;

import dev.spindle.core.codec.ByteInput;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Codecs;
import dev.spindle.core.codec.Decoder;
import dev.spindle.core.codec.Encoder;
import dev.spindle.core.page.Page;
import dev.spindle.core.page.PageReader;
import dev.spindle.core.page.PageWriter;
import dev.spindle.core.pipeline.Cursor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a stream of pages, and closes it at its end. The first page is read at once, while the
 * caller can still choose another source.
 */
public final class StoredRecords<T> extends Cursor<T> {
  /** Large enough that headers and calls cost nothing. */
  private static final int PAGE_BYTES = 128 << 10;

  private final InputStream stream;
  private final Runnable beforePage;
  private final Consumer<IOException> onDamage;
  private final Decoder decoder;
  private final PageReader reader;
  private final ByteInput in = new ByteInput();
  private @Nullable Page page;
  private int remaining;

  public StoredRecords(InputStream stream, Codecs codecs, Runnable beforePage) throws IOException {
    this(stream, codecs, beforePage, failure -> {});
  }

  /** {@code onDamage} hears of failures after the first page, and may throw another exception. */
  StoredRecords(
      InputStream stream, Codecs codecs, Runnable beforePage, Consumer<IOException> onDamage)
      throws IOException {
    this.stream = stream;
    this.beforePage = beforePage;
    this.onDamage = onDamage;
    this.decoder = codecs.newDecoder();
    this.reader = new PageReader(stream, decoder);
    readPage();
  }

  /** Writes what this class reads, and returns the number of records. */
  static long write(Cursor<?> records, OutputStream out, Codecs codecs) throws Exception {
    Encoder encoder = codecs.newEncoder();
    PageWriter pages = new PageWriter(out, encoder, false);
    ByteOutput page = new ByteOutput(64);
    long total = 0;
    int count = 0;
    for (Object record = records.next(); record != END; record = records.next()) {
      encoder.write(record, page);
      count++;
      if (page.size() >= PAGE_BYTES) {
        pages.write(page, count);
        total += count;
        count = 0;
      }
    }
    if (count > 0) {
      pages.write(page, count);
    }
    out.write(PageWriter.endMarker());
    return total + count;
  }

  @Override
  public @Nullable Object next() throws IOException {
    while (remaining == 0) {
      if (page == null) {
        return END;
      }
      try {
        readPage();
      } catch (IOException e) {
        onDamage.accept(e);
        throw e;
      }
    }
    remaining--;
    return decoder.read(in);
  }

  private void readPage() throws IOException {
    beforePage.run();
    page = reader.next(page);
    if (page == null) {
      stream.close();
    } else {
      in.moveTo(page.bytes(), 0);
      remaining = page.count();
    }
  }
}
