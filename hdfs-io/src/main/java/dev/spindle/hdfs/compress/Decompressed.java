package dev.spindle.hdfs.compress;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;

/** Gives an ordinary stream the type that Hadoop's codecs return. */
final class Decompressed extends CompressionInputStream {
  private final InputStream plain;

  Decompressed(InputStream compressed, InputStream plain) throws IOException {
    super(compressed);
    this.plain = plain;
  }

  @Override
  public int read() throws IOException {
    return plain.read();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    return plain.read(into, offset, length);
  }

  @Override
  public void resetState() {
    throw new UnsupportedOperationException("This codec reads only whole files");
  }

  @Override
  public void close() throws IOException {
    try {
      plain.close();
    } finally {
      super.close();
    }
  }
}
