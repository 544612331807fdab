package dev.spindle.sql.function.text;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;

/** A pattern of LIKE, matched on bytes. */
final class LikePattern {
  /** In a segment, stands for any one character. UTF-8 never has this byte. */
  private static final byte ANY = (byte) 0xFF;

  /** What lies before, between and after the percent signs. */
  private final byte[][] segments;

  private final boolean plain;

  LikePattern(String pattern, int escape) {
    List<byte[]> found = new ArrayList<>();
    ByteOutput segment = new ByteOutput(0);
    boolean hasAny = false;
    boolean escaped = false;
    for (int character : pattern.codePoints().toArray()) {
      if (escaped && character != '%' && character != '_' && character != escape) {
        throw misplacedEscape(pattern);
      } else if (!escaped && character == escape) {
        escaped = true;
      } else if (!escaped && character == '%') {
        found.add(segment.toByteArray());
        segment.truncate(0);
      } else if (!escaped && character == '_') {
        segment.writeByte(ANY);
        hasAny = true;
      } else {
        Utf8.write(Character.toString(character), segment);
        escaped = false;
      }
    }
    if (escaped) {
      throw misplacedEscape(pattern);
    }
    found.add(segment.toByteArray());
    this.segments = found.toArray(new byte[0][]);
    this.plain = !hasAny;
  }

  boolean matches(byte[] data, int start, int end) {
    int at = match(segments[0], data, start, end);
    int last = segments.length - 1;
    if (last == 0) {
      return at == end;
    }
    for (int index = 1; index < last && at >= 0; index++) {
      at = find(segments[index], data, at, end);
    }
    if (at < 0) {
      return false;
    } else if (plain) {
      int from = end - segments[last].length;
      return from >= at && Utf8.matchesAt(data, from, segments[last]);
    }
    for (; at < end; at += Utf8.width(data[at])) {
      if (match(segments[last], data, at, end) == end) {
        return true;
      }
    }
    return segments[last].length == 0;
  }

  /** Where the first match from a position on ends, or -1. */
  private int find(byte[] segment, byte[] data, int from, int end) {
    if (plain || segment.length == 0) {
      int found = Utf8.find(data, from, end, segment);
      return found < 0 ? -1 : found + segment.length;
    }
    for (int at = from; at < end; at += Utf8.width(data[at])) {
      int matched = match(segment, data, at, end);
      if (matched >= 0) {
        return matched;
      }
    }
    return -1;
  }

  /** Where a match at this very position ends, or -1. */
  private static int match(byte[] segment, byte[] data, int from, int end) {
    int at = from;
    for (byte wanted : segment) {
      if (at >= end || (wanted != ANY && wanted != data[at])) {
        return -1;
      }
      at += wanted == ANY ? Utf8.width(data[at]) : 1;
    }
    return Math.min(at, end);
  }

  private static AnalysisFailure misplacedEscape(String pattern) {
    return new AnalysisFailure(
        "In the LIKE pattern '"
            + pattern
            + "', the escape character may come only before %, _ or itself.");
  }
}
