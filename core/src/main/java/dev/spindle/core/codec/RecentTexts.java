package dev.spindle.core.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Function;

/** The last few objects that one encoder printed or one decoder parsed, each with its UTF-8. */
final class RecentTexts {
  private static final int KEPT = 64;

  @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
  private record Entry(Object object, byte[] text) {}

  private final Deque<Entry> entries = new ArrayDeque<>();

  @SuppressWarnings("ReferenceEquality") // Equal objects may still print differently.
  byte[] textOf(Object object) {
    for (Entry entry : entries) {
      if (entry.object() == object) {
        return entry.text();
      }
    }
    return keep(object, object.toString().getBytes(UTF_8)).text();
  }

  Object objectOf(byte[] bytes, int start, int length, Function<String, Object> parse) {
    for (Entry entry : entries) {
      if (Arrays.equals(entry.text(), 0, entry.text().length, bytes, start, start + length)) {
        return entry.object();
      }
    }
    byte[] text = Arrays.copyOfRange(bytes, start, start + length);
    return keep(parse.apply(new String(text, UTF_8)), text).object();
  }

  private Entry keep(Object object, byte[] text) {
    if (entries.size() == KEPT) {
      entries.removeLast();
    }
    Entry entry = new Entry(object, text);
    entries.addFirst(entry);
    return entry;
  }
}
