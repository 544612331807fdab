package dev.spindle.core.codec;

/** A position in encoded bytes, which have been checksummed and are trusted. Not thread-safe. */
public final class ByteInput {
  private byte[] bytes;
  private int position;

  public ByteInput(byte[] bytes) {
    this.bytes = bytes;
  }

  public ByteInput() {
    this(new byte[0]);
  }

  public ByteInput moveTo(byte[] newBytes, int newPosition) {
    if (bytes != newBytes) { // Storing a reference costs a GC barrier.
      bytes = newBytes;
    }
    position = newPosition;
    return this;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  /** Moves past {@code count} bytes and returns their offset in {@link #array}. */
  public int skip(int count) {
    int offset = position;
    position = offset + count;
    return offset;
  }

  /** Returns 0 to 255. */
  public int readByte() {
    return bytes[position++] & 0xFF;
  }

  public char readChar() {
    return Words.getChar(bytes, skip(Character.BYTES));
  }

  public int readInt() {
    return Words.getInt(bytes, skip(Integer.BYTES));
  }

  public long readLong() {
    return Words.getLong(bytes, skip(Long.BYTES));
  }

  /** Reads what follows the first byte of {@link ByteOutput#writeCompact}. */
  public long readCompact(int width) {
    long zigzag = Words.getPartial(bytes, skip(width), width);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
