package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.Words;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.vector.BytesBuilder;
import dev.spindle.sql.vector.BytesVector;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.LongVector;
import dev.spindle.sql.vector.Vector;
import dev.spindle.sql.vector.VectorBuilder;
import java.util.Arrays;

/** The distinct physical values of a column chunk, in the order of their first use. */
final class Dictionary {
  private static final long MIXER = 0x9E3779B97F4A7C15L;
  private static final int FIRST_SLOTS = 64;

  private final VectorBuilder entries;

  /** By position: a long itself, or the hash of bytes. */
  private long[] keys = new long[FIRST_SLOTS / 2];

  /** Open addressing, at most half full. Each holds a position plus one, or 0. */
  private int[] slots = new int[FIRST_SLOTS];

  Dictionary(boolean holdsBytes) {
    entries = VectorBuilder.of(holdsBytes ? Layout.BYTES : Layout.LONG, 0);
  }

  int size() {
    return entries.size();
  }

  Vector entries() {
    return entries.build();
  }

  long bytes() {
    return entries.bytes() + (long) Long.BYTES * slots.length;
  }

  /** Adds the values that are new. */
  int[] positionsOf(Vector values, int count) {
    return values instanceof BytesVector bytes
        ? positionsOfBytes(bytes, count)
        : positionsOfLongs(((LongVector) values).values(), count);
  }

  private int[] positionsOfLongs(long[] values, int count) {
    int[] positions = new int[count];
    for (int row = 0; row < count; row++) {
      long key = values[row];
      int slot = firstSlot(key);
      int position;
      while ((position = slots[slot] - 1) >= 0 && keys[position] != key) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (position < 0) {
        ((LongBuilder) entries).addLong(key);
        position = register(key, slot);
      }
      positions[row] = position;
    }
    return positions;
  }

  private int[] positionsOfBytes(BytesVector values, int count) {
    BytesBuilder added = (BytesBuilder) entries;
    BytesVector known = added.build();
    int[] positions = new int[count];
    for (int row = 0; row < count; row++) {
      long key = hash(values.data(), values.starts()[row], values.lengths()[row]);
      int slot = firstSlot(key);
      int position;
      while ((position = slots[slot] - 1) >= 0
          && (keys[position] != key || !known.equalsAt(position, values, row))) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (position < 0) {
        added.addBytes(values.data(), values.starts()[row], values.lengths()[row]);
        known = added.build();
        position = register(key, slot);
      }
      positions[row] = position;
    }
    return positions;
  }

  /** Indexes the entry that was just added. */
  private int register(long key, int slot) {
    int position = size() - 1;
    keys[position] = key;
    slots[slot] = position + 1;
    if (size() == keys.length) {
      keys = Arrays.copyOf(keys, 4 * keys.length);
      slots = new int[2 * keys.length];
      for (int moved = 0; moved <= position; moved++) {
        int free = firstSlot(keys[moved]);
        while (slots[free] != 0) {
          free = (free + 1) & (slots.length - 1);
        }
        slots[free] = moved + 1;
      }
    }
    return position;
  }

  private int firstSlot(long key) {
    return (int)
        (((key ^ (key >>> Integer.SIZE)) * MIXER) >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  private static long hash(byte[] data, int start, int length) {
    long hash = length;
    int at = start;
    for (; at + Long.BYTES < start + length; at += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Words.getLong(data, at)) * MIXER, Integer.SIZE);
    }
    return hash * MIXER + Words.getPartial(data, at, start + length - at);
  }
}
