package dev.spindle.sql.source.parquet;

import dev.spindle.core.common.BulkInputStream;
import dev.spindle.sql.type.Layout;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column in one row group. They are read a window at a time, so a task holds a
 * megabyte or so for each column, however large the row group is.
 */
final class ColumnChunk {
  private static final int WINDOW_BYTES = 1 << 20;
  private static final int HEADER_BYTES = 64;

  private final Window window;
  private final Page.Column column;
  private long entriesLeft;
  private @Nullable Page dictionary;

  ColumnChunk(
      ParquetFile file,
      ColumnChunkMetaData chunk,
      ColumnDescriptor descriptor,
      Layout layout,
      Conversion conversion) {
    window = new Window(file, chunk.getStartingPos(), chunk.getTotalSize());
    column = new Page.Column(file.name(), descriptor, chunk.getCodec(), layout, conversion);
    entriesLeft = chunk.getValueCount();
  }

  static PageHeader firstHeader(ParquetFile file, ColumnChunkMetaData chunk) throws IOException {
    return Util.readPageHeader(new Window(file, chunk.getStartingPos(), HEADER_BYTES));
  }

  /** Returns the next data page that has entries, or null after the last. */
  @Nullable Page nextPage() throws IOException {
    while (entriesLeft > 0) {
      PageHeader header = Util.readPageHeader(window);
      int start = window.claim(header.getCompressed_page_size());
      Page page = new Page(column, header, window.bytes, start, dictionary);
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        dictionary = page;
      } else if (page.entries() > 0) {
        entriesLeft -= page.entries();
        return page;
      }
    }
    return null;
  }

  /** Pages keep the array that they lie in, so it is never written again. */
  private static final class Window extends BulkInputStream {
    private final ParquetFile file;
    private final long chunkEnd;
    private byte[] bytes = {};
    private int at;
    private long filePosition;

    Window(ParquetFile file, long start, long length) {
      this.file = file;
      filePosition = start;
      chunkEnd = start + length;
    }

    /** Moves past some bytes, and returns where they start in {@link #bytes}. */
    int claim(int count) throws IOException {
      int held = bytes.length - at;
      if (count < 0 || count - held > file.length() - filePosition) {
        throw new IOException("a page's header is damaged");
      } else if (count > held) {
        // Some old writers understate a chunk's length, so its end is only a hint.
        int fetched = (int) Math.max(count - held, Math.min(WINDOW_BYTES, chunkEnd - filePosition));
        bytes = Arrays.copyOfRange(bytes, at, at + held + fetched);
        file.read(filePosition, bytes, held, fetched);
        filePosition += fetched;
        at = 0;
      }
      at += count;
      return at - count;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int start = claim(length);
      System.arraycopy(bytes, start, into, offset, length);
      return length;
    }
  }
}
