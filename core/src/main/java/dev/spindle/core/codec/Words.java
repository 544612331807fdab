package dev.spindle.core.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Little-endian numbers at any offset of a byte array. */
public final class Words {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle CHARS =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long getLong(byte[] bytes, int offset) {
    return (long) LONGS.get(bytes, offset);
  }

  public static void putLong(byte[] bytes, int offset, long value) {
    LONGS.set(bytes, offset, value);
  }

  public static int getInt(byte[] bytes, int offset) {
    return (int) INTS.get(bytes, offset);
  }

  public static void putInt(byte[] bytes, int offset, int value) {
    INTS.set(bytes, offset, value);
  }

  public static char getChar(byte[] bytes, int offset) {
    return (char) CHARS.get(bytes, offset);
  }

  public static void putChar(byte[] bytes, int offset, char value) {
    CHARS.set(bytes, offset, value);
  }

  /** Reads 0 to 8 bytes as the low end of a word. Fastest where 8 bytes remain in the array. */
  public static long getPartial(byte[] bytes, int offset, int count) {
    if (offset > bytes.length - Long.BYTES) {
      return getPartialAtEnd(bytes, offset, count);
    }
    // Two half shifts, because a single shift by 64 would shift by nothing.
    return getLong(bytes, offset) & ~(-1L << (4 * count) << (4 * count));
  }

  private static long getPartialAtEnd(byte[] bytes, int offset, int count) {
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (bytes[offset + i] & 0xFFL) << (8 * i);
    }
    return word;
  }
}
