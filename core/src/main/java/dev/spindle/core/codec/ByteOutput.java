package dev.spindle.core.codec;

import dev.spindle.core.common.SpindleException;
import java.util.Arrays;

/** A growing array that values are encoded into. Not thread-safe. */
public final class ByteOutput {
  private static final int MAX_CAPACITY = Integer.MAX_VALUE - 64;

  private byte[] bytes;
  private int size;

  public ByteOutput(int capacity) {
    bytes = new byte[capacity];
  }

  /** The backing array, which is replaced when it grows. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Drops everything from {@code newSize} on. */
  public void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /**
   * Appends {@code count} bytes for the caller to fill in {@link #array}, and returns their offset.
   */
  public int claim(long count) {
    if (count > bytes.length - size) {
      grow(count);
    }
    int offset = size;
    size = offset + (int) count;
    return offset;
  }

  public void writeByte(int value) {
    int offset = claim(1);
    bytes[offset] = (byte) value;
  }

  public void writeChar(char value) {
    int offset = claim(Character.BYTES);
    Words.putChar(bytes, offset, value);
  }

  public void writeInt(int value) {
    int offset = claim(Integer.BYTES);
    Words.putInt(bytes, offset, value);
  }

  public void writeLong(long value) {
    int offset = claim(Long.BYTES);
    Words.putLong(bytes, offset, value);
  }

  /**
   * Writes one byte of {@code baseTag} plus a width, then that many bytes of the value, without a
   * branch.
   */
  public void writeCompact(int baseTag, long value) {
    long zigzag = (value << 1) ^ (value >> 63);
    int width = (71 - Long.numberOfLeadingZeros(zigzag)) >>> 3;
    int offset = claim(1 + Long.BYTES);
    bytes[offset] = (byte) (baseTag + width);
    Words.putLong(bytes, offset + 1, zigzag);
    size = offset + 1 + width;
  }

  public void write(byte[] source, int sourceOffset, int count) {
    int offset = claim(count);
    System.arraycopy(source, sourceOffset, bytes, offset, count);
  }

  private void grow(long count) {
    if (size + count > MAX_CAPACITY) {
      throw new SpindleException(
          "A single record or result takes more than 2 GiB when encoded. Split it into smaller ones.");
    }
    // With room to spare, or the few bytes that follow one large part would double the array.
    long wanted = Math.max(size + count + count / 32, 2L * bytes.length);
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_CAPACITY, wanted));
  }
}
