package dev.spindle.hdfs.eventlog;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds lines of JSON. Every application that logs events pays for this at its start and for each
 * task, and loading a JSON library takes longer than a small job.
 */
final class JsonLines {
  private static final char[] HEX = "0123456789abcdef".toCharArray();

  private final StringBuilder text = new StringBuilder();
  private boolean needsComma;

  /** Starts an object, or with {@code '['} an array. */
  JsonLines open(char bracket) {
    separate();
    text.append(bracket);
    needsComma = false;
    return this;
  }

  JsonLines close(char bracket) {
    text.append(bracket);
    needsComma = true;
    return this;
  }

  void endLine() {
    text.append("}\n");
    needsComma = false;
  }

  /** The name must need no escaping. */
  JsonLines name(String name) {
    text.append(needsComma ? ",\"" : "\"").append(name).append("\":");
    needsComma = false;
    return this;
  }

  JsonLines put(String name, long value) {
    name(name).text.append(value);
    needsComma = true;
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
      name(name).text.append(true);
      needsComma = true;
    }
    return this;
  }

  JsonLines put(String name, Map<String, String> values) {
    name(name).open('{');
    for (Map.Entry<String, String> entry : values.entrySet()) {
      separate();
      quote(entry.getKey());
      text.append(':');
      quote(entry.getValue());
    }
    return close('}');
  }

  JsonLines put(String name, List<Integer> values) {
    name(name).open('[');
    for (int value : values) {
      separate();
      text.append(value);
      needsComma = true;
    }
    return close(']');
  }

  int length() {
    return text.length();
  }

  /** Returns the lines so far, and forgets them. */
  byte[] take() {
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    text.setLength(0);
    return bytes;
  }

  private void separate() {
    if (needsComma) {
      text.append(',');
    }
  }

  private void quote(String value) {
    text.append('"');
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c == '"' || c == '\\') {
        text.append('\\').append(c);
      } else if (c == '\n') {
        text.append("\\n");
      } else if (c < ' ' || Character.isSurrogate(c)) { // UTF-8 has no form for half a pair.
        text.append("\\u");
        for (int shift = 12; shift >= 0; shift -= 4) {
          text.append(HEX[(c >> shift) & 0xF]);
        }
      } else {
        text.append(c);
      }
    }
    text.append('"');
    needsComma = true;
  }
}
