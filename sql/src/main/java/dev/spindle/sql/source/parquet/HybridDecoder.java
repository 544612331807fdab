package dev.spindle.sql.source.parquet;

import dev.spindle.core.codec.Words;
import java.util.Arrays;
import java.util.Objects;

/**
 * Reads Parquet's hybrid of run-length encoding and bit-packing. Each run starts with a varint:
 *
 * <pre>
 * count &lt;&lt; 1        then one value, in whole bytes, that is repeated
 * groups &lt;&lt; 1 | 1   then eight values for each group, from the lowest bit of each byte on
 * </pre>
 */
final class HybridDecoder {
  /** The array must go on for this long past the data, which is read a word at a time. */
  static final int PADDING = Long.BYTES;

  private static final int GROUP = 8;

  private final byte[] data;
  private final int end;
  private final int width;
  private int nextRun;
  private int left;
  private boolean packed;
  private int repeated;
  private int packedStart;
  private int packedRead;

  HybridDecoder(byte[] data, int start, int end, int width) {
    this.data = data;
    this.end = end;
    this.width = width;
    nextRun = start;
  }

  /** Consumes nothing. */
  boolean startsWithRun(int value, int count) {
    openRun();
    return !packed && repeated == value && left >= count;
  }

  void skip(int count) {
    for (int remaining = count, step; remaining > 0; remaining -= step) {
      openRun();
      step = Math.min(remaining, left);
      left -= step;
      packedRead += step;
    }
  }

  void read(int[] into, int count) {
    for (int done = 0, step; done < count; done += step) {
      openRun();
      step = Math.min(count - done, left);
      if (packed) {
        unpack(into, done, step);
      } else {
        Arrays.fill(into, done, done + step, repeated);
      }
      left -= step;
      packedRead += step;
    }
  }

  private void unpack(int[] into, int offset, int count) {
    int bits = width;
    long mask = (1L << bits) - 1;
    long bit = (long) packedStart * Byte.SIZE + (long) packedRead * bits;
    int at = offset;
    int limit = offset + count;
    // A word holds 57 bits at any alignment, and so four values of up to 14.
    for (; bits <= 14 && at + 4 <= limit; at += 4, bit += 4L * bits) {
      long word = Words.getLong(data, (int) (bit >>> 3)) >>> (bit & 7);
      into[at] = (int) (word & mask);
      into[at + 1] = (int) ((word >>> bits) & mask);
      into[at + 2] = (int) ((word >>> (2 * bits)) & mask);
      into[at + 3] = (int) ((word >>> (3 * bits)) & mask);
    }
    for (; at < limit; at++, bit += bits) {
      into[at] = (int) ((Words.getLong(data, (int) (bit >>> 3)) >>> (bit & 7)) & mask);
    }
  }

  private void openRun() {
    while (left == 0) {
      int header = readVarint();
      packed = (header & 1) == 1;
      left = header >>> 1;
      if (packed) {
        packedStart = nextRun;
        packedRead = 0;
        nextRun += left * width;
        left *= GROUP;
      } else {
        int bytes = (width + Byte.SIZE - 1) / Byte.SIZE;
        repeated = (int) (Words.getLong(data, nextRun) & ((1L << (bytes * Byte.SIZE)) - 1));
        nextRun += bytes;
      }
      if (left < 0) {
        throw new IndexOutOfBoundsException("a run is too long");
      }
    }
  }

  private int readVarint() {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = data[Objects.checkIndex(nextRun++, end)];
      value |= (next & 0x7F) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
