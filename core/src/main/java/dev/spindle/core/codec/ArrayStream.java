package dev.spindle.core.codec;

import java.io.InputStream;

/** Part of an array, without the lock that {@code ByteArrayInputStream} takes for each byte. */
final class ArrayStream extends InputStream {
  private final byte[] bytes;
  private final int end;
  private int position;

  ArrayStream(byte[] bytes, int offset, int length) {
    this.bytes = bytes;
    this.position = offset;
    this.end = offset + length;
  }

  @Override
  public int read() {
    return position < end ? bytes[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (position == end && length > 0) {
      return -1;
    }
    int count = Math.min(length, available());
    System.arraycopy(bytes, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public int available() {
    return end - position;
  }
}
