package dev.spindle.executor.launch;

import dev.spindle.core.common.SpindleException;
import java.util.ArrayList;
import java.util.List;

/** Splits text into words by a POSIX shell's rules of quoting. Nothing is expanded. */
public final class ShellWords {
  private static final char UNQUOTED = 0;
  private static final String ESCAPABLE_IN_DOUBLE_QUOTES = "\"\\$`";

  private ShellWords() {}

  public static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    int position = 0;
    while (position < text.length()) {
      if (Character.isWhitespace(text.charAt(position))) {
        position++;
      } else {
        StringBuilder word = new StringBuilder();
        position = readWord(text, position, word);
        words.add(word.toString());
      }
    }
    return words;
  }

  /** Returns the position after the word. */
  private static int readWord(String text, int start, StringBuilder word) {
    char quote = UNQUOTED;
    int position = start;
    while (position < text.length()) {
      char next = text.charAt(position++);
      if (quote == UNQUOTED && Character.isWhitespace(next)) {
        break;
      } else if (quote == UNQUOTED && (next == '\'' || next == '"')) {
        quote = next;
      } else if (quote != UNQUOTED && next == quote) {
        quote = UNQUOTED;
      } else if (next == '\\'
          && position < text.length()
          && canEscape(text.charAt(position), quote)) {
        word.append(text.charAt(position++));
      } else {
        word.append(next);
      }
    }
    if (quote != UNQUOTED) {
      throw new SpindleException("The quote %c is never closed in: %s".formatted(quote, text));
    }
    return position;
  }

  private static boolean canEscape(char escaped, char quote) {
    return quote == UNQUOTED || (quote == '"' && ESCAPABLE_IN_DOUBLE_QUOTES.indexOf(escaped) >= 0);
  }
}
