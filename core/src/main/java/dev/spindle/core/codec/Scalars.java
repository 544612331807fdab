package dev.spindle.core.codec;

import org.jspecify.annotations.Nullable;

/** Encodes null, boxed primitives and strings, as laid out in {@link Tags}. */
public final class Scalars {
  private static final int MAX_SHORT_LATIN1 = 255 - Tags.SHORT_LATIN1;

  private Scalars() {}

  /** Writes the value if it is a scalar, and else nothing. */
  public static boolean tryWrite(@Nullable Object value, ByteOutput out) {
    if (value instanceof String text) {
      writeString(text, out);
    } else if (value instanceof Long number) {
      out.writeCompact(Tags.LONG, number);
    } else if (value instanceof Integer number) {
      out.writeCompact(Tags.INT, number);
    } else if (value instanceof Double number) {
      out.writeByte(Tags.DOUBLE);
      out.writeLong(Double.doubleToLongBits(number));
    } else {
      return tryWriteRare(value, out);
    }
    return true;
  }

  private static boolean tryWriteRare(@Nullable Object value, ByteOutput out) {
    if (value == null) {
      out.writeByte(Tags.NULL);
    } else if (value instanceof Boolean flag) {
      out.writeByte(flag ? Tags.TRUE : Tags.FALSE);
    } else if (value instanceof Float number) {
      out.writeByte(Tags.FLOAT);
      out.writeInt(Float.floatToIntBits(number));
    } else if (value instanceof Character letter) {
      out.writeByte(Tags.CHAR);
      out.writeChar(letter);
    } else if (value instanceof Short number) {
      out.writeByte(Tags.SHORT);
      out.writeChar((char) number.shortValue());
    } else if (value instanceof Byte number) {
      out.writeByte(Tags.BYTE);
      out.writeByte(number);
    } else {
      return false;
    }
    return true;
  }

  @SuppressWarnings("deprecation") // The only copy out of a string that allocates nothing.
  public static void writeString(String text, ByteOutput out) {
    int length = text.length();
    if (!isLatin1(text)) {
      writeUtf16(text, out);
      return;
    }
    if (length <= MAX_SHORT_LATIN1) {
      out.writeByte(Tags.SHORT_LATIN1 + length);
    } else {
      out.writeByte(Tags.LONG_LATIN1);
      out.writeInt(length);
    }
    int offset = out.claim(length);
    text.getBytes(0, length, out.array(), offset);
  }

  /** The JIT compiler removes this loop for strings that are stored as Latin-1. */
  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }

  private static void writeUtf16(String text, ByteOutput out) {
    out.writeByte(Tags.UTF16);
    out.writeInt(text.length());
    int offset = out.claim(2L * text.length());
    byte[] bytes = out.array();
    for (int i = 0; i < text.length(); i++) {
      Words.putChar(bytes, offset + 2 * i, text.charAt(i));
    }
  }

  /** Reads what follows a tag for which {@link Tags#isScalar} holds. */
  public static @Nullable Object read(int tag, ByteInput in) {
    if (Tags.isString(tag)) {
      return readString(tag, in);
    }
    if (tag >= Tags.LONG) {
      return in.readCompact(tag - Tags.LONG);
    }
    if (tag >= Tags.INT) {
      return (int) in.readCompact(tag - Tags.INT);
    }
    if (tag == Tags.DOUBLE) {
      return Double.longBitsToDouble(in.readLong());
    }
    return readRare(tag, in);
  }

  private static @Nullable Object readRare(int tag, ByteInput in) {
    return switch (tag) {
      case Tags.NULL -> null;
      case Tags.FALSE -> false;
      case Tags.TRUE -> true;
      case Tags.BYTE -> Byte.valueOf((byte) in.readByte());
      case Tags.SHORT -> Short.valueOf((short) in.readChar());
      case Tags.CHAR -> Character.valueOf(in.readChar());
      case Tags.FLOAT -> Float.valueOf(Float.intBitsToFloat(in.readInt()));
      default -> throw new IllegalStateException("Not the tag of a scalar: " + tag);
    };
  }

  /** Reads the number of characters of a string, leaving {@code in} at the first one. */
  public static int readStringLength(int tag, ByteInput in) {
    return tag >= Tags.SHORT_LATIN1 ? tag - Tags.SHORT_LATIN1 : in.readInt();
  }

  /** Reads what follows a tag for which {@link Tags#isString} holds. */
  @SuppressWarnings(
      "deprecation") // Unlike the Charset constructor, this one is small enough to inline.
  public static String readString(int tag, ByteInput in) {
    int length = readStringLength(tag, in);
    return tag == Tags.UTF16
        ? readUtf16(length, in)
        : new String(in.array(), 0, in.skip(length), length);
  }

  private static String readUtf16(int length, ByteInput in) {
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = in.readChar();
    }
    return new String(chars);
  }
}
