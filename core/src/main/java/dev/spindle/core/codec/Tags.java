package dev.spindle.core.codec;

/**
 * The first byte of every encoded value.
 *
 * <pre>
 *   0..31     scalars: null, boxed primitives and long strings
 *   32..119   everything else
 *   120..127  never written here; free for wrappers around shuffle keys
 *   128..255  a Latin-1 string of (tag - 128) characters
 * </pre>
 *
 * Scalars are canonical: two are {@code equals} exactly when their bytes are the same.
 */
public final class Tags {
  public static final int NULL = 0;
  public static final int FALSE = 1;
  public static final int TRUE = 2;
  public static final int BYTE = 3;
  public static final int SHORT = 4;
  public static final int CHAR = 5;
  public static final int FLOAT = 6;
  public static final int DOUBLE = 7;

  /** A 4-byte length, then one byte for each character. */
  public static final int LONG_LATIN1 = 8;

  /** A 4-byte length, then two bytes for each character. Only for strings that are not Latin-1. */
  public static final int UTF16 = 9;

  /** Plus the number of bytes that follow, 0 to 4, which hold the value in zigzag form. */
  public static final int INT = 10;

  /** Plus the number of bytes that follow, 0 to 8. */
  public static final int LONG = 16;

  public static final int FIRST_STRUCTURED = 32;
  public static final int FIRST_RESERVED = 120;
  public static final int SHORT_LATIN1 = 128;

  private Tags() {}

  public static boolean isInt(int tag) {
    return tag >= INT && tag <= INT + Integer.BYTES;
  }

  public static boolean isLong(int tag) {
    return tag >= LONG && tag <= LONG + Long.BYTES;
  }

  public static boolean isString(int tag) {
    return tag >= SHORT_LATIN1 || tag == LONG_LATIN1 || tag == UTF16;
  }

  public static boolean isScalar(int tag) {
    return tag < FIRST_STRUCTURED || tag >= SHORT_LATIN1;
  }
}
