package dev.spindle.sql.syntax;

import dev.spindle.sql.type.AnalysisFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Names with dots and backticks. */
public final class Identifiers {
  private Identifiers() {}

  /** Splits at the dots outside backticks. Two backticks inside them stand for one. */
  public static List<String> split(String name) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    boolean quoted = false;
    for (int at = 0; at < name.length(); at++) {
      char next = name.charAt(at);
      boolean last = at == name.length() - 1;
      if (next == '`' && quoted && !last && name.charAt(at + 1) == '`') {
        part.append(name.charAt(at++));
      } else if (next == '`') {
        if (quoted ? !last && name.charAt(at + 1) != '.' : !part.isEmpty()) {
          throw malformed(name);
        }
        quoted = !quoted;
      } else if (next == '.' && !quoted) {
        if (at == 0 || last || name.charAt(at - 1) == '.') {
          throw malformed(name);
        }
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(next);
      }
    }
    if (quoted) {
      throw malformed(name);
    }
    parts.add(part.toString());
    return List.copyOf(parts);
  }

  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String quote(List<String> parts) {
    return parts.stream().map(Identifiers::quote).collect(Collectors.joining("."));
  }

  public static String quoteIfNeeded(String name) {
    boolean plain =
        !name.isEmpty()
            && !Character.isDigit(name.charAt(0))
            && name.chars()
                .allMatch(
                    letter -> letter == '_' || (letter < 128 && Character.isLetterOrDigit(letter)));
    return plain ? name : quote(name);
  }

  private static RuntimeException malformed(String name) {
    return new AnalysisFailure(
        "The column name \""
            + name
            + "\" has a stray dot or backtick. If it is one name, write "
            + quote(name)
            + ".");
  }
}
