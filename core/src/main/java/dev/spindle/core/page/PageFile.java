package dev.spindle.core.page;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Encoder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A local file that pages are appended to. */
public final class PageFile {
  private final LocalFile file;
  private final OutputStream buffered;
  private final PageWriter writer;
  private long length;

  public PageFile(LocalFile file, Encoder encoder, boolean mayCompress) {
    this.file = file;
    this.buffered = new BufferedOutputStream(file, 16 << 10);
    this.writer = new PageWriter(buffered, encoder, mayCompress);
  }

  /**
   * Writes the buffer's records as one page, empties the buffer, and adds the page to {@code
   * extents}.
   */
  public void append(ByteOutput records, int count, Extents extents) throws IOException {
    long start = length;
    length += writer.write(records, count);
    extents.add(start, length);
  }

  public long length() {
    return length;
  }

  public void finish() throws IOException {
    buffered.flush();
    writer.releaseBuffer();
    file.close();
  }
}
