package dev.spindle.core.cluster;

import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A block on its way to its holder. For one thread at a time. Closing it before {@link #commit}
 * discards it. A {@link SpindleException} is the holder's refusal, with a message for the user.
 */
public abstract class BlockSink extends OutputStream {
  /** Returns once the holder has the whole block. */
  public abstract void commit() throws IOException;

  @Override
  public abstract void write(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }
}
