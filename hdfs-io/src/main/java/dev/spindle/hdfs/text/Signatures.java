package dev.spindle.hdfs.text;

/** What the first bytes of a file say about it. */
final class Signatures {
  /** As many bytes as are looked at. */
  static final int LENGTH = 16;

  private static final int SHORTEST_UNMARKED = 8;

  private Signatures() {}

  static int utf8MarkLength(byte[] bytes, int length) {
    return startsWith(bytes, length, 0xEF, 0xBB, 0xBF) ? 3 : 0;
  }

  static boolean isGzip(byte[] bytes, int length) {
    return startsWith(bytes, length, 0x1F, 0x8B);
  }

  static boolean hasUtf16Mark(byte[] bytes, int length) {
    return startsWith(bytes, length, 0xFF, 0xFE)
        || startsWith(bytes, length, 0xFE, 0xFF)
        || startsWith(bytes, length, 0, 0, 0xFE, 0xFF);
  }

  /** Without a mark, ASCII in UTF-16 is valid UTF-8 in which every second character is NUL. */
  static boolean looksLikeUtf16(byte[] bytes, int length) {
    for (int i = 1; i < Math.min(length, LENGTH); i++) {
      if ((bytes[i] == 0) == (bytes[i - 1] == 0)) {
        return false;
      }
    }
    return length >= SHORTEST_UNMARKED;
  }

  static String wideCharsetName(byte[] bytes, int length) {
    if (startsWith(bytes, length, 0xFF, 0xFE, 0, 0) || startsWith(bytes, length, 0, 0)) {
      return "UTF-32";
    }
    if (hasUtf16Mark(bytes, length)) {
      return "UTF-16";
    }
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  }

  private static boolean startsWith(byte[] bytes, int length, int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i >= length || bytes[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
