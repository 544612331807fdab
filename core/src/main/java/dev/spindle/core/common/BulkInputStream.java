package dev.spindle.core.common;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is read in arrays, and gives single bytes only to meet the contract. */
public abstract class BulkInputStream extends InputStream {
  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  /** Waits for at least one byte, unless none is asked for or the stream has ended. */
  @Override
  public abstract int read(byte[] into, int offset, int length) throws IOException;
}
