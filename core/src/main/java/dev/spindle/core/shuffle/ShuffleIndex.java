package dev.spindle.core.shuffle;

import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.page.Extents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The file that says where each reducer's pages lie in a map's data file.
 *
 * <pre>
 * for each reducer: | 8 bytes: position of its extents | 4 bytes: their count | 4 bytes: CRC32C |
 * for each extent:  | 8 bytes: start | 8 bytes: end |
 * </pre>
 */
final class ShuffleIndex {
  private static final int ENTRY_BYTES = 16;

  private ShuffleIndex() {}

  static byte[] encode(List<Extents> byReducer) {
    int entries = byReducer.size() + byReducer.stream().mapToInt(Extents::count).sum();
    ByteBuffer index = ByteBuffer.allocate(Math.multiplyExact(entries, ENTRY_BYTES));
    int position = byReducer.size() * ENTRY_BYTES;
    for (int reducer = 0; reducer < byReducer.size(); reducer++) {
      Extents extents = byReducer.get(reducer);
      ByteBuffer listed = index.slice(position, extents.count() * ENTRY_BYTES);
      for (int extent = 0; extent < extents.count(); extent++) {
        listed.putLong(extents.start(extent)).putLong(extents.end(extent));
      }
      index.putLong(position).putInt(extents.count()).putInt(checksum(reducer, listed.flip()));
      position += listed.capacity();
    }
    return index.array();
  }

  /** Not verified: a wrong count fails a later {@link #read}. */
  static int reducerCount(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      return (int)
          (Math.min(size, readAt(channel, size, 0, Long.BYTES, file).getLong()) / ENTRY_BYTES);
    }
  }

  /** Returns the extents of {@code count} reducers in a row. */
  static List<Extents> read(Path file, int firstReducer, int count) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      ByteBuffer entries =
          readAt(
              channel, size, (long) firstReducer * ENTRY_BYTES, (long) count * ENTRY_BYTES, file);
      long listedBytes = 0;
      for (int i = 0; i < count; i++) {
        listedBytes +=
            Integer.toUnsignedLong(entries.getInt(i * ENTRY_BYTES + Long.BYTES)) * ENTRY_BYTES;
      }
      ByteBuffer lists = readAt(channel, size, entries.getLong(0), listedBytes, file);
      List<Extents> row = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        int length = entries.getInt(i * ENTRY_BYTES + Long.BYTES) * ENTRY_BYTES;
        int expected = entries.getInt(i * ENTRY_BYTES + Long.BYTES + Integer.BYTES);
        if (expected != checksum(firstReducer + i, lists.slice(lists.position(), length))) {
          throw new DamagedDataException(file + " does not match its checksum");
        }
        Extents extents = new Extents();
        for (int read = 0; read < length; read += ENTRY_BYTES) {
          extents.add(lists.getLong(), lists.getLong());
        }
        row.add(extents);
      }
      return row;
    }
  }

  static ByteBuffer readAt(FileChannel channel, long size, long position, long length, Path file)
      throws IOException {
    if (position < 0 || length < 0 || position > size - length) {
      throw new DamagedDataException(file + " is cut short or corrupt");
    }
    ByteBuffer bytes = ByteBuffer.allocate((int) length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw new DamagedDataException(file + " is cut short");
      }
    }
    return bytes.flip();
  }

  /** Never 0 for reducer 0 without extents, so a file of zeros does not read as empty. */
  private static int checksum(int reducer, ByteBuffer extents) {
    CRC32C checksum = new CRC32C();
    checksum.update(extents);
    return (int) checksum.getValue() ^ ~reducer;
  }
}
