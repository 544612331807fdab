package dev.spindle.hdfs.compress;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.CompressionOutputStream;
import org.apache.hadoop.io.compress.Compressor;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.ZStandardCodec;
import org.jspecify.annotations.Nullable;

/** Reads and writes .zst files without libhadoop. Its streams need no pooled compressors. */
public final class PortableZstdCodec extends Configured implements CompressionCodec {
  @Override
  public String getDefaultExtension() {
    return ".zst";
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in) throws IOException {
    return new Decompressed(in, new ZstdInputStreamNoFinalizer(in));
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, @Nullable Decompressor unused)
      throws IOException {
    return createInputStream(in);
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out) throws IOException {
    return new Frames(out, ZStandardCodec.getCompressionLevel(getConf()));
  }

  @Override
  public CompressionOutputStream createOutputStream(OutputStream out, @Nullable Compressor unused)
      throws IOException {
    return createOutputStream(out);
  }

  @Override
  public @Nullable Class<? extends Compressor> getCompressorType() {
    return null;
  }

  @Override
  public @Nullable Compressor createCompressor() {
    return null;
  }

  @Override
  public @Nullable Class<? extends Decompressor> getDecompressorType() {
    return null;
  }

  @Override
  public @Nullable Decompressor createDecompressor() {
    return null;
  }

  private static final class Frames extends CompressionOutputStream {
    private final ZstdOutputStreamNoFinalizer frame;

    Frames(OutputStream out, int level) throws IOException {
      super(out);
      frame = new ZstdOutputStreamNoFinalizer(out, level).setChecksum(true);
    }

    @Override
    public void write(int value) throws IOException {
      frame.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      frame.write(bytes, offset, length);
    }

    @Override
    public void finish() throws IOException {
      frame.closeWithoutClosingParentStream();
    }

    @Override
    public void resetState() {
      throw new UnsupportedOperationException("This codec writes only whole files");
    }
  }
}
