package dev.spindle.hdfs.compress;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.xerial.snappy.SnappyFramedInputStream;

/**
 * Reads .snappy files in Hadoop's framing and in Snappy's own, and fails where they are cut off.
 */
public final class CheckedSnappyCodec extends SnappyCodec {
  private static final int FRAME_MAGIC = 0xFF060000;

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return BlockStream.open(in, decompressor, FRAME_MAGIC, SnappyFramedInputStream::new);
  }
}
