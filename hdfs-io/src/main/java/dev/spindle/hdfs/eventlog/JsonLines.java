package dev.spindle.hdfs.eventlog;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds lines of JSON as bytes. An application that logs events pays for this at its start and for
 * each task, mostly before the JIT compiler has got to it, and a JSON library would cost a small
 * job a tenth of its time.
 */
final class JsonLines {
  private static final String HEX = "0123456789abcdef";
  private static final int MAX_NUMBER_BYTES = 20;
  private static final int MAX_BYTES_PER_CHAR = 6;

  /** Enough for the commas, quotes and brackets around any one thing. */
  private static final int SLACK = 8;

  private byte[] bytes = new byte[4096];
  private int length;
  private boolean needsComma;

  /** Starts an object, or with {@code '['} an array. */
  JsonLines open(char bracket) {
    separate(0);
    bytes[length++] = (byte) bracket;
    needsComma = false;
    return this;
  }

  JsonLines close(char bracket) {
    reserve(0);
    bytes[length++] = (byte) bracket;
    needsComma = true;
    return this;
  }

  void endLine() {
    close('}');
    bytes[length++] = '\n';
    needsComma = false;
  }

  /** The name is ASCII that needs no escaping. */
  JsonLines name(String name) {
    word(name);
    bytes[length++] = ':';
    needsComma = false;
    return this;
  }

  /** A string of ASCII that needs no escaping. */
  @SuppressWarnings("deprecation") // It is wrong for other text, and one array copy for this.
  JsonLines word(String word) {
    int count = word.length();
    separate(count);
    bytes[length] = '"';
    word.getBytes(0, count, bytes, length + 1);
    bytes[length + 1 + count] = '"';
    length += count + 2;
    return this;
  }

  JsonLines put(String name, long value) {
    name(name).number(value);
    return this;
  }

  /** A null is left out. */
  JsonLines put(String name, @Nullable String value) {
    if (value != null) {
      name(name).quote(value);
    }
    return this;
  }

  /** False is left out. */
  JsonLines flag(String name, boolean value) {
    if (value) {
      name(name).literal("true");
    }
    return this;
  }

  JsonLines put(String name, Map<String, String> values) {
    name(name).open('{');
    for (Map.Entry<String, String> entry : values.entrySet()) {
      quote(entry.getKey());
      bytes[length++] = ':';
      needsComma = false;
      quote(entry.getValue());
    }
    return close('}');
  }

  JsonLines put(String name, List<Integer> values) {
    name(name).open('[');
    for (int value : values) {
      number(value);
    }
    return close(']');
  }

  int length() {
    return length;
  }

  /** Writes the lines so far, and forgets them. */
  void moveTo(LogFile file) throws IOException {
    int count = length;
    length = 0;
    file.write(bytes, count);
  }

  private void number(long value) {
    if (value < 0) {
      literal(Long.toString(value));
      return;
    }
    separate(MAX_NUMBER_BYTES);
    byte[] out = bytes;
    int end = length + MAX_NUMBER_BYTES;
    int start = end;
    long rest = value;
    do {
      long tens = rest / 10;
      out[--start] = (byte) ('0' + (rest - 10 * tens));
      rest = tens;
    } while (rest != 0);
    System.arraycopy(out, start, out, length, end - start);
    length += end - start;
  }

  private void literal(String ascii) {
    separate(ascii.length());
    for (int i = 0; i < ascii.length(); i++) {
      bytes[length++] = (byte) ascii.charAt(i);
    }
  }

  /** Escapes all but ASCII, so that half a surrogate pair is kept too. */
  private void quote(String value) {
    separate(Math.multiplyExact(MAX_BYTES_PER_CHAR, value.length()));
    bytes[length++] = '"';
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == '"' || c == '\\' || c == '\n') {
        bytes[length++] = '\\';
        bytes[length++] = (byte) (c == '\n' ? 'n' : c);
      } else if (c < ' ' || c > '~') {
        bytes[length++] = '\\';
        bytes[length++] = 'u';
        for (int shift = 12; shift >= 0; shift -= 4) {
          bytes[length++] = (byte) HEX.charAt((c >> shift) & 0xF);
        }
      } else {
        bytes[length++] = (byte) c;
      }
    }
    bytes[length++] = '"';
  }

  /** Makes room for a value of so many bytes, and puts a comma before it if one is due. */
  private void separate(int count) {
    reserve(count);
    if (needsComma) {
      bytes[length++] = ',';
    }
    needsComma = true;
  }

  private void reserve(int count) {
    if (length + count + SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + count + SLACK));
    }
  }
}
