package dev.spindle.core.shuffle;

import dev.spindle.core.page.DamagedDataException;
import dev.spindle.core.page.Extents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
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

  static Extents read(Path file, int reducer) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      long size = channel.size();
      ByteBuffer entry = readAt(channel, size, (long) reducer * ENTRY_BYTES, ENTRY_BYTES, file);
      ByteBuffer listed =
          readAt(channel, size, entry.getLong(), (long) entry.getInt() * ENTRY_BYTES, file);
      if (entry.getInt() != checksum(reducer, listed.duplicate())) {
        throw new DamagedDataException(file + " does not match its checksum");
      }
      Extents extents = new Extents();
      while (listed.hasRemaining()) {
        extents.add(listed.getLong(), listed.getLong());
      }
      return extents;
    }
  }

  private static ByteBuffer readAt(
      FileChannel channel, long size, long position, long length, Path file) throws IOException {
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
