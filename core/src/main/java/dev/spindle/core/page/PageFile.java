package dev.spindle.core.page;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Encoder;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A local file that pages are appended to. A failure to write names the file. */
public final class PageFile implements Closeable {
  private final Path path;
  private final OutputStream out;
  private final PageWriter writer;
  private long length;

  public PageFile(Path path, Encoder encoder, boolean mayCompress) throws IOException {
    this.path = path;
    this.out = new BufferedOutputStream(Files.newOutputStream(path), 16 << 10);
    this.writer = new PageWriter(out, encoder, mayCompress);
  }

  /**
   * Writes the buffer's records as one page, empties the buffer, and adds the page to {@code
   * extents}.
   */
  public void append(ByteOutput records, int count, Extents extents) throws IOException {
    long start = length;
    try {
      length += writer.write(records, count);
    } catch (IOException e) {
      throw naming(e);
    }
    extents.add(start, length);
  }

  public long length() {
    return length;
  }

  @Override
  public void close() throws IOException {
    try {
      out.close();
    } catch (IOException e) {
      throw naming(e);
    }
  }

  private IOException naming(IOException failure) {
    return new IOException("Cannot write " + path + ": " + failure, failure);
  }
}
