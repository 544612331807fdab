package dev.spindle.core.shuffle;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;

/**
 * The layout of a pair in a page.
 *
 * <pre>
 * | key length | key | value length | value |      a length is one byte, or 255 and four more
 * </pre>
 */
final class KeyedPage {
  private static final int LONG_FORM = 255;

  private KeyedPage() {}

  /** Leaves room for a length, and returns the mark to give to {@link #endField}. */
  static int beginField(ByteOutput out) {
    return out.claim(1);
  }

  static void endField(ByteOutput out, int mark) {
    int length = out.size() - mark - 1;
    if (length < LONG_FORM) {
      out.array()[mark] = (byte) length;
    } else {
      widen(out, mark, length);
    }
  }

  static int fieldLength(byte[] bytes, int field) {
    int length = bytes[field] & 0xFF;
    return length < LONG_FORM ? length : Words.getInt(bytes, field + 1);
  }

  static int fieldStart(byte[] bytes, int field) {
    return (bytes[field] & 0xFF) < LONG_FORM ? field + 1 : field + 1 + Integer.BYTES;
  }

  /** The offset of the next field. */
  static int fieldEnd(byte[] bytes, int field) {
    return fieldStart(bytes, field) + fieldLength(bytes, field);
  }

  static int recordEnd(byte[] bytes, int record) {
    return fieldEnd(bytes, fieldEnd(bytes, record));
  }

  private static void widen(ByteOutput out, int mark, int length) {
    out.claim(Integer.BYTES);
    byte[] bytes = out.array();
    System.arraycopy(bytes, mark + 1, bytes, mark + 1 + Integer.BYTES, length);
    bytes[mark] = (byte) LONG_FORM;
    Words.putInt(bytes, mark + 1, length);
  }
}
