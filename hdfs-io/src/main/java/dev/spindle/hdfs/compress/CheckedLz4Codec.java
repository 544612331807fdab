package dev.spindle.hdfs.compress;

import java.io.IOException;
import java.io.InputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.Lz4Codec;

/** Reads .lz4 files of Hadoop and of the lz4 command, and fails where they are cut off. */
public final class CheckedLz4Codec extends Lz4Codec {
  private static final int FRAME_MAGIC = 0x04224D18;

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor decompressor)
      throws IOException {
    return BlockStream.open(in, decompressor, FRAME_MAGIC, LZ4FrameInputStream::new);
  }
}
