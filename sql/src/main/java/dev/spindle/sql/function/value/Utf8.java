package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;

/** Works on UTF-8 text where it lies. A range runs from {@code start} up to {@code end}. */
public final class Utf8 {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  public static boolean isAscii(byte[] data, int start, int end) {
    long seen = 0;
    int at = start;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      seen |= Words.getLong(data, at);
    }
    for (; at < end; at++) {
      seen |= data[at];
    }
    return (seen & HIGH_BITS) == 0;
  }

  /** Counts code points. */
  public static int count(byte[] data, int start, int end) {
    if (isAscii(data, start, end)) {
      return end - start;
    }
    int count = 0;
    for (int at = start; at < end; at += width(data[at])) {
      count++;
    }
    return count;
  }

  /** The position after so many code points, or the end. */
  public static int skip(byte[] data, int start, int end, long count) {
    int at = start;
    for (long left = count; left > 0 && at < end; left--) {
      at += width(data[at]);
    }
    return Math.min(at, end);
  }

  /** The length of the code point that starts with this byte. A stray byte stands alone. */
  public static int width(byte first) {
    return first >= 0 || first < (byte) 0xC2 || first > (byte) 0xF4
        ? 1
        : Integer.numberOfLeadingZeros(~first << 24);
  }

  public static boolean matchesAt(byte[] data, int at, byte[] part) {
    for (int i = 0; i < part.length; i++) {
      if (data[at + i] != part[i]) {
        return false;
      }
    }
    return true;
  }

  /** Where the part first lies wholly in the range, or -1. */
  public static int find(byte[] data, int start, int end, byte[] part) {
    if (part.length == 0) {
      return start;
    }
    int last = part.length - 1;
    long firsts = (part[0] & 0xFFL) * 0x0101010101010101L;
    long lasts = (part[last] & 0xFFL) * 0x0101010101010101L;
    // Tests eight positions at once for the part's first and last bytes.
    int at = start;
    for (; at + last + Long.BYTES <= end; at += Long.BYTES) {
      long differences =
          (Words.getLong(data, at) ^ firsts) | (Words.getLong(data, at + last) ^ lasts);
      if (((differences - 0x0101010101010101L) & ~differences & HIGH_BITS) != 0) {
        for (int candidate = at; candidate < at + Long.BYTES; candidate++) {
          if (matchesAt(data, candidate, part)) {
            return candidate;
          }
        }
      }
    }
    for (; at + last < end; at++) {
      if (matchesAt(data, at, part)) {
        return at;
      }
    }
    return -1;
  }

  public static void write(String text, ByteOutput out) {
    byte[] bytes = text.getBytes(UTF_8);
    out.write(bytes, 0, bytes.length);
  }

  /** Skips the white space and control characters that casts ignore. */
  static int trimStart(byte[] data, int start, int end) {
    int at = start;
    while (at < end && isBlank(data[at])) {
      at++;
    }
    return at;
  }

  static int trimEnd(byte[] data, int start, int end) {
    int at = end;
    while (at > start && isBlank(data[at - 1])) {
      at--;
    }
    return at;
  }

  private static boolean isBlank(byte character) {
    return (character >= 0 && character <= ' ') || character == 0x7F;
  }
}
