package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import java.util.Arrays;

/** Writes what {@link HybridDecoder} reads. */
final class HybridEncoder {
  private static final int GROUP = 8;
  private static final int SHORTEST_RUN = 2 * GROUP;

  /** So that a packed run's header is one byte, as parquet-java writes it. */
  private static final int LONGEST_PACKED = 63 * GROUP;

  private HybridEncoder() {}

  static void write(int[] values, int count, int width, ByteOutput out) {
    int unwritten = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < count && values[end] == values[at]) {
        end++;
      }
      if (end - at < SHORTEST_RUN) {
        at += GROUP; // Only the last packed run may end within a group.
        continue;
      }
      pack(values, unwritten, at, width, out);
      writeVarint((end - at) << 1, out);
      for (int bit = 0; bit < width; bit += Byte.SIZE) {
        out.writeByte(values[at] >>> bit);
      }
      at = end;
      unwritten = end;
    }
    pack(values, unwritten, count, width, out);
  }

  private static void pack(int[] values, int from, int to, int width, ByteOutput out) {
    for (int start = from; start < to; start += LONGEST_PACKED) {
      int end = Math.min(to, start + LONGEST_PACKED);
      int groups = (end - start + GROUP - 1) / GROUP;
      writeVarint(groups << 1 | 1, out);
      int position = out.claim((long) groups * width + Long.BYTES);
      int limit = position + groups * width;
      byte[] bytes = out.array();
      long pending = 0;
      int bits = 0;
      for (int at = start; at < end; at++) {
        pending |= (long) values[at] << bits;
        bits += width;
        if (bits >= Integer.SIZE) {
          Words.putInt(bytes, position, (int) pending);
          position += Integer.BYTES;
          pending >>>= Integer.SIZE;
          bits -= Integer.SIZE;
        }
      }
      Arrays.fill(bytes, position, limit, (byte) 0);
      Words.putInt(bytes, position, (int) pending);
      out.truncate(limit);
    }
  }

  private static void writeVarint(int value, ByteOutput out) {
    int rest = value;
    for (; rest > 0x7F; rest >>>= 7) {
      out.writeByte(rest | 0x80);
    }
    out.writeByte(rest);
  }
}
