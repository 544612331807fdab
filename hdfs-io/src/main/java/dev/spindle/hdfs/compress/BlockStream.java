package dev.spindle.hdfs.compress;

import dev.spindle.core.common.BulkInputStream;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads the framing of Hadoop's Snappy and LZ4 files. Hadoop's own reader ends without a word where
 * a file is cut off, and at an empty member.
 *
 * <pre>
 * file  = block*
 * block = | 4 bytes: plain length | chunk* |
 * chunk = | 4 bytes: compressed length | compressed bytes |
 * </pre>
 */
final class BlockStream extends BulkInputStream {
  private static final int MAX_CHUNK_BYTES = 64 << 20;

  private final DataInputStream in;
  private final Decompressor decompressor;
  private int leftInBlock;

  /** Opens the format that the codec's command-line tools write. */
  interface FrameFormat {
    InputStream open(InputStream in) throws IOException;
  }

  private BlockStream(InputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  /** Reads Hadoop's framing, or {@code frames} if the file starts with {@code frameMagic}. */
  static CompressionInputStream open(
      InputStream file, Decompressor decompressor, int frameMagic, FrameFormat frames)
      throws IOException {
    InputStream in = new BufferedInputStream(file);
    in.mark(Integer.BYTES);
    byte[] magic = in.readNBytes(Integer.BYTES);
    in.reset();
    boolean framed = magic.length == Integer.BYTES && ByteBuffer.wrap(magic).getInt() == frameMagic;
    return new Decompressed(file, framed ? frames.open(in) : new BlockStream(in, decompressor));
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    while (leftInBlock == 0) {
      in.mark(1);
      if (in.read() < 0) {
        return -1;
      }
      in.reset();
      leftInBlock = readLength(Integer.MAX_VALUE);
    }
    int count;
    while ((count = decompress(into, offset, length)) == 0) {
      byte[] chunk = new byte[readLength(MAX_CHUNK_BYTES)];
      in.readFully(chunk);
      decompressor.setInput(chunk, 0, chunk.length);
    }
    leftInBlock -= count;
    if (leftInBlock < 0) {
      throw new IOException("A block is longer than its header says");
    }
    return count;
  }

  private int decompress(byte[] into, int offset, int length) throws IOException {
    try {
      return decompressor.decompress(into, offset, length);
    } catch (RuntimeException e) {
      throw new IOException("A block is damaged", e);
    }
  }

  private int readLength(int most) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > most) {
      throw new IOException("A block has an impossible length");
    }
    return length;
  }
}
