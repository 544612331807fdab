package dev.spindle.hdfs.compress;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.apache.hadoop.io.compress.ZStandardCodec;

/** Chooses codecs and opens compressed files. */
public final class Compression {
  private static final String CODECS_KEY = CommonConfigurationKeys.IO_COMPRESSION_CODECS_KEY;

  /** By name, so that a job without compressed files loads none of them. */
  private static final String STAND_INS =
      Stream.of("CheckedLz4Codec", "CheckedSnappyCodec", "PortableZstdCodec")
          .map(name -> Compression.class.getPackageName() + "." + name)
          .collect(Collectors.joining(","));

  private static final long BZIP2_END_MARK = 0x177245385090L;
  private static final long BZIP2_MARK_MASK = (1L << 48) - 1;

  /** The end mark, a 32-bit checksum and up to seven bits of padding. */
  private static final int BZIP2_TRAILER_BYTES = 11;

  private Compression() {}

  /**
   * Gives the suffixes .lz4, .snappy and .zst to this package, unless the user's list claims them.
   */
  public static void registerStandIns(Configuration conf) {
    String listed = conf.get(CODECS_KEY, "");
    if (listed.startsWith(STAND_INS)) {
      return;
    }
    // Later entries win, and many clusters list Hadoop's own, which are found without the list.
    Set<String> replaced =
        Set.of(
            "org.apache.hadoop.io.compress.Lz4Codec",
            "org.apache.hadoop.io.compress.SnappyCodec",
            "org.apache.hadoop.io.compress.ZStandardCodec");
    Stream<String> kept =
        conf.getTrimmedStringCollection(CODECS_KEY).stream()
            .filter(name -> !replaced.contains(name));
    conf.set(
        CODECS_KEY, Stream.concat(Stream.of(STAND_INS), kept).collect(Collectors.joining(",")));
  }

  /** Returns the codec to compress a whole file with, when the user names {@code chosen}. */
  public static Class<? extends CompressionCodec> forWholeFiles(
      Class<? extends CompressionCodec> chosen) {
    return chosen == ZStandardCodec.class ? PortableZstdCodec.class : chosen;
  }

  /** Decompresses a whole file, all of its members. Closing the result closes {@code file}. */
  public static InputStream open(CompressionCodec codec, FSDataInputStream file, long fileLength)
      throws IOException {
    if (fileLength == 0) {
      return file;
    }
    // Only when it reads block by block does Hadoop's bzip2 go on to the next member.
    return codec instanceof BZip2Codec bzip2
        ? openSplit(bzip2, file, 0, fileLength, fileLength)
        : codec.createInputStream(file);
  }

  /** Decompresses from the first block at or after {@code start}. */
  public static SplitCompressionInputStream openSplit(
      SplittableCompressionCodec codec,
      FSDataInputStream file,
      long start,
      long end,
      long fileLength)
      throws IOException {
    if (codec instanceof BZip2Codec && end >= fileLength) {
      requireBzip2Trailer(file, fileLength);
    }
    return codec.createInputStream(
        file, codec.createDecompressor(), start, end, SplittableCompressionCodec.READ_MODE.BYBLOCK);
  }

  /**
   * Reading block by block takes the lack of another block for the end, wherever the file was cut.
   */
  private static void requireBzip2Trailer(FSDataInputStream file, long fileLength)
      throws IOException {
    if (fileLength >= BZIP2_TRAILER_BYTES) {
      byte[] trailer = new byte[BZIP2_TRAILER_BYTES];
      file.readFully(fileLength - trailer.length, trailer);
      long beforeChecksum = ByteBuffer.wrap(trailer).getLong() >>> Byte.SIZE;
      for (int padding = 0; padding < Byte.SIZE; padding++) {
        if (((beforeChecksum >>> padding) & BZIP2_MARK_MASK) == BZIP2_END_MARK) {
          return;
        }
      }
    }
    throw new EOFException("The file does not end as a bzip2 file does");
  }
}
