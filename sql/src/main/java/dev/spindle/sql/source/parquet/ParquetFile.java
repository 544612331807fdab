package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.Words;
import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** An open file, which ends with its footer, the footer's length and four magic bytes. */
final class ParquetFile implements Closeable {
  private static final int MAGIC_BYTES = 4;
  private static final int TAIL_BYTES = Integer.BYTES + MAGIC_BYTES;

  /** A file up to this size is read in one call, which is cheaper than one for each column. */
  private static final int SMALL_FILE_BYTES = 256 << 10;

  private final String name;
  private final long length;
  private final FSDataInputStream stream;
  private byte @Nullable [] whole;
  private long bytesRead;

  ParquetFile(Path path, long length, Configuration conf) throws IOException {
    name = path.toString();
    this.length = length;
    stream = FileSystems.open(path, conf);
  }

  String name() {
    return name;
  }

  long length() {
    return length;
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Lists only the row groups whose middle lies in the range. */
  ParquetMetadata footer(long start, long end) throws IOException {
    byte[] tail = new byte[TAIL_BYTES];
    if (length >= MAGIC_BYTES + TAIL_BYTES) {
      read(length - TAIL_BYTES, tail, 0, TAIL_BYTES);
    }
    byte[] magic = Arrays.copyOfRange(tail, Integer.BYTES, TAIL_BYTES);
    if (Arrays.equals(magic, ParquetFileWriter.EFMAGIC)) {
      throw new SpindleException(
          "Cannot read %s: encrypted Parquet files are not supported.".formatted(name));
    }
    int size = Words.getInt(tail, 0);
    if (!Arrays.equals(magic, ParquetFileWriter.MAGIC)
        || size <= 0
        || size > length - TAIL_BYTES - MAGIC_BYTES) {
      throw new IOException("it is not a Parquet file, or is cut short");
    }
    byte[] footer = new byte[size];
    read(length - TAIL_BYTES - size, footer, 0, size);
    try {
      return new ParquetMetadataConverter()
          .readParquetMetadata(
              new ByteArrayInputStream(footer), ParquetMetadataConverter.range(start, end));
    } catch (RuntimeException e) {
      throw new IOException("its footer is damaged (" + e + ")", e);
    }
  }

  void read(long position, byte[] into, int offset, int count) throws IOException {
    if (length > SMALL_FILE_BYTES) {
      stream.readFully(position, into, offset, count);
      bytesRead += count;
      return;
    }
    if (whole == null) {
      whole = new byte[(int) length];
      stream.readFully(whole);
      bytesRead = length;
    }
    if (position < 0 || position + count > length) {
      throw new EOFException();
    }
    System.arraycopy(whole, (int) position, into, offset, count);
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
