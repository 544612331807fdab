package dev.spindle.core.page;

import dev.spindle.core.common.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Streams one after another, each made only when it is reached. Closing makes no more. */
public abstract class JoinedStream extends BulkInputStream {
  private @Nullable InputStream part = InputStream.nullInputStream();

  /** Returns null after the last. */
  protected abstract @Nullable InputStream nextPart() throws IOException;

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    while (part != null && length > 0) {
      int count = part.read(into, offset, length);
      if (count >= 0) {
        return count;
      }
      part.close();
      part = nextPart();
    }
    return length == 0 ? 0 : -1;
  }

  @Override
  public final void close() throws IOException {
    InputStream open = part;
    part = null;
    if (open != null) {
      open.close();
    }
  }
}
