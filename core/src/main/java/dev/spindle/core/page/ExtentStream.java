package dev.spindle.core.page;

import dev.spindle.core.common.BulkInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Some extents of a file, followed by an end marker. */
public final class ExtentStream extends BulkInputStream {
  private final Path file;
  private final Extents extents;
  private final InputStream endMarker = new ByteArrayInputStream(PageWriter.endMarker());
  private @Nullable FileChannel channel;
  private int extent;
  private long readOfExtent;

  public ExtentStream(Path file, Extents extents) {
    this.file = file;
    this.extents = extents;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (extent == extents.count()) {
      return endMarker.read(into, offset, length);
    }
    if (channel == null) {
      channel = FileChannel.open(file);
    }
    long position = extents.start(extent) + readOfExtent;
    int wanted =
        (int) Math.min(Math.min(length, PageWriter.MAX_TRANSFER), extents.end(extent) - position);
    int count = channel.read(ByteBuffer.wrap(into, offset, wanted), position);
    if (count < 0) {
      throw new DamagedDataException(file + " is cut short");
    }
    readOfExtent += count;
    if (position + count == extents.end(extent)) {
      readOfExtent = 0;
      if (++extent == extents.count()) {
        close();
      }
    }
    return count;
  }

  /** Closes the file. A later read opens it again and carries on. */
  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
      channel = null;
    }
  }
}
