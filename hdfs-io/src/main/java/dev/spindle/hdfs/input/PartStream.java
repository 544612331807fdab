package dev.spindle.hdfs.input;

import dev.spindle.core.common.BulkInputStream;
import dev.spindle.core.task.RunningTask;
import dev.spindle.hdfs.compress.Compression;
import dev.spindle.hdfs.conf.SharedConfiguration;
import dev.spindle.hdfs.fs.FileSystems;
import dev.spindle.hdfs.text.SplitBytes;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.SplitCompressionInputStream;
import org.apache.hadoop.io.compress.SplittableCompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes from the start of a part, decompressed if its suffix names a codec. Each read
 * heeds a kill.
 */
public final class PartStream extends BulkInputStream implements SplitBytes {
  private static final int GUESSED_COMPRESSION = 8;

  private final FilePart part;
  private final Path path;
  private final SharedConfiguration shared;
  private final Runnable killCheck;
  private final @Nullable CompressionCodec codec;
  private final String name;
  private @Nullable FSDataInputStream file;
  private InputStream plain = InputStream.nullInputStream();
  private @Nullable SplitCompressionInputStream blocks;
  private long position;
  private long length = Long.MAX_VALUE;

  PartStream(FilePart part, SharedConfiguration shared, RunningTask task) {
    this(part, shared, task::checkNotAborted);
  }

  /** {@code killCheck} runs before each read. */
  public PartStream(FilePart part, SharedConfiguration shared, Runnable killCheck) {
    this.part = part;
    this.shared = shared;
    this.killCheck = killCheck;
    path = new Path(part.path());
    codec = shared.codecOf(path);
    String from = part.start() == 0 ? "" : " from its byte " + part.start();
    name = codec == null ? part.path() : part.path() + " (decompressed" + from + ")";
  }

  public void open() throws IOException {
    FSDataInputStream opened = FileSystems.open(path, shared.readOnly());
    file = opened;
    plain = opened;
    boolean whole = part.length() == part.fileLength();
    if (codec == null) {
      if (part.start() > 0) {
        opened.seek(part.start());
      }
      length = part.length();
    } else if (whole) {
      plain = Compression.open(codec, opened, part.fileLength());
    } else {
      blocks =
          Compression.openSplit(
              (SplittableCompressionCodec) codec,
              opened,
              part.start(),
              part.end(),
              part.fileLength());
      plain = blocks;
    }
  }

  public long sizeHint() {
    return (part.fileLength() - part.start()) * (codec == null ? 1 : GUESSED_COMPRESSION);
  }

  /** The part's bytes as they are stored. */
  public long bytesRead() throws IOException {
    return Math.min(
        part.length(),
        codec == null || file == null ? position : Math.max(0, file.getPos() - part.start()));
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    killCheck.run();
    int count = plain.read(into, offset, most);
    if (count < 0) {
      if (codec == null && position < part.length()) {
        throw new IOException("it has become shorter since it was listed");
      }
      return -1;
    }
    // A splittable codec moves its position only with the first byte of a block, which it returns
    // alone.
    if (blocks != null && length == Long.MAX_VALUE && blocks.getPos() > blocks.getAdjustedEnd()) {
      length = position;
    }
    position += count;
    return count;
  }

  @Override
  public InputStream stream() {
    return this;
  }

  @Override
  public boolean startsFile() {
    return part.start() == 0;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long offset() {
    return codec == null ? part.start() : 0;
  }

  @Override
  public void close() throws IOException {
    try {
      plain.close();
    } finally {
      if (file != null) {
        file.close();
      }
    }
  }
}
