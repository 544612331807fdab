package dev.spindle.sql.source.file;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names of partition folders, {@code column=value}, escaped as Hive does. */
final class FolderNames {
  /** Stands for null and for the empty string. */
  static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private static final String ESCAPED = "\"#%'*/:=?\\\u007F{[]^";
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private FolderNames() {}

  static String of(String column, String value) {
    return escape(column) + "=" + (value.isEmpty() ? NO_VALUE : escape(value));
  }

  static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char character = text.charAt(at);
      if (character < ' ' || ESCAPED.indexOf(character) >= 0) {
        escaped.append("%%%02X".formatted((int) character));
      } else {
        escaped.append(character);
      }
    }
    return escaped.toString();
  }
}
