package dev.spindle.sql.source.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.spindle.core.common.SpindleException;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/**
 * Decompresses pages. The two usual codecs are called from array to array, which spares the three
 * copies that parquet-java's streams make.
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffers wrap whole arrays.
final class PageCodecs {
  private PageCodecs() {}

  /** Fills what remains of {@code plain} exactly. */
  static void decompress(CompressionCodecName codec, ByteBuffer stored, ByteBuffer plain)
      throws IOException {
    if (!plain.hasRemaining()) {
      return;
    }
    switch (codec) {
      case UNCOMPRESSED -> {
        requireLength(stored.remaining(), plain);
        plain.put(stored);
      }
      case SNAPPY -> {
        // The native code writes as much as the data says, whatever room there is.
        requireLength(
            Snappy.uncompressedLength(stored.array(), stored.position(), stored.remaining()),
            plain);
        Snappy.uncompress(
            stored.array(), stored.position(), stored.remaining(), plain.array(), plain.position());
      }
      case ZSTD -> unzstd(stored, plain);
      case GZIP, LZ4, LZ4_RAW -> {
        CodecFactory codecs = new CodecFactory(new Configuration(false), 0);
        try {
          BytesInput bytes =
              codecs
                  .getDecompressor(codec)
                  .decompress(BytesInput.from(stored.slice()), plain.remaining());
          requireLength(
              bytes.toInputStream().readNBytes(plain.array(), plain.position(), plain.remaining()),
              plain);
        } finally {
          codecs.release();
        }
      }
      default ->
          throw new SpindleException(
              "Parquet files compressed with %s are not supported. Write them with snappy, zstd, gzip or lz4."
                  .formatted(codec));
    }
  }

  private static void unzstd(ByteBuffer stored, ByteBuffer plain) throws IOException {
    try {
      requireLength(
          Zstd.decompressByteArray(
              plain.array(),
              plain.position(),
              plain.remaining(),
              stored.array(),
              stored.position(),
              stored.remaining()),
          plain);
    } catch (ZstdException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void requireLength(long length, ByteBuffer plain) throws IOException {
    if (length != plain.remaining()) {
      throw new IOException("it has another length than its header says");
    }
  }
}
