package dev.spindle.core.storage;

import dev.spindle.core.cluster.BlockId;
import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.task.Broadcasts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Cuts an encoded broadcast into chunks, each of which ends with its CRC32C. */
public final class BroadcastChunks extends OutputStream {
  private static final int MIN_BYTES = 1 << 10;
  private static final int MAX_BYTES = 64 << 20;

  /** Keeps a finished chunk. */
  public interface Keeper {
    void keep(BlockId chunk, byte[] bytes) throws IOException;
  }

  private final int id;
  private final int chunkBytes;
  private final Keeper keeper;
  private final ByteOutput chunk = new ByteOutput(256);
  private int chunkCount;
  private long totalBytes;

  public BroadcastChunks(int id, long chunkBytes, Keeper keeper) {
    this.id = id;
    this.chunkBytes = (int) Math.max(MIN_BYTES, Math.min(MAX_BYTES, chunkBytes));
    this.keeper = keeper;
  }

  static BlockId name(int id, int index) {
    return new BlockId(BlockId.Kind.BROADCAST, id, index);
  }

  /** Reads and verifies a whole chunk, checksum included. */
  static byte[] read(InputStream source) throws IOException {
    try (source) {
      byte[] bytes = source.readAllBytes();
      int length = bytes.length - Integer.BYTES;
      if (length <= 0 || Words.getInt(bytes, length) != checksum(bytes, length)) {
        throw new DamagedDataException("a chunk does not match its checksum");
      }
      return bytes;
    }
  }

  static InputStream dataOf(byte[] chunk) {
    return new ByteArrayInputStream(chunk, 0, chunk.length - Integer.BYTES);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int written = 0; written < length; ) {
      if (chunk.size() == chunkBytes) {
        cut();
      }
      int step = Math.min(length - written, chunkBytes - chunk.size());
      chunk.write(bytes, offset + written, step);
      written += step;
    }
    totalBytes += length;
  }

  /** Keeps the last chunk, and returns what a task needs to fetch them all. */
  public Broadcasts.Key finish() throws IOException {
    cut();
    return new Broadcasts.Key(id, chunkCount, totalBytes);
  }

  private void cut() throws IOException {
    byte[] bytes = Arrays.copyOf(chunk.array(), chunk.size() + Integer.BYTES);
    Words.putInt(bytes, chunk.size(), checksum(bytes, chunk.size()));
    chunk.truncate(0);
    keeper.keep(name(id, chunkCount++), bytes);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }
}
