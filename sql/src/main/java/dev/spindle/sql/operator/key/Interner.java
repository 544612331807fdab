package dev.spindle.sql.operator.key;

import dev.spindle.core.codec.ByteOutput;
import java.util.Arrays;

/** Numbers different runs of bytes from 0. Any number of threads may look up while none adds. */
final class Interner {
  static final int ABSENT = -1;

  private final ByteOutput data = new ByteOutput(0);

  /** Each holds half a hash, and in its low half a number plus one. */
  private long[] slots = new long[16];

  /** Run n lies between offsets n and n + 1. */
  private int[] offsets = new int[16];

  private int size;

  int number(byte[] bytes, int start, int length, boolean add) {
    int hash = (int) Hashes.ofBytes(bytes, start, length);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int number = (int) slots[slot] - 1;
      if ((int) (slots[slot] >>> 32) == hash
          && Arrays.equals(
              bytes, start, start + length, data.array(), offsets[number], offsets[number + 1])) {
        return number;
      }
    }
    if (!add) {
      return ABSENT;
    }
    data.write(bytes, start, length);
    size++;
    slots[slot] = (long) hash << 32 | size;
    offsets[size] = data.size();
    if (2 * size > slots.length) {
      grow();
    }
    return size - 1;
  }

  long bytes() {
    return data.array().length + (long) (Long.BYTES + Integer.BYTES) * slots.length;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    offsets = Arrays.copyOf(offsets, slots.length);
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
