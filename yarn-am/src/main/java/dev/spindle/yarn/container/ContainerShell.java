package dev.spindle.yarn.container;

import java.util.regex.Pattern;

/**
 * Writes text for a NodeManager's launch script. The NodeManager first rewrites doubled braces,
 * then puts the text between double quotes unescaped. A command is then parsed a second time, by
 * {@code bash -c}.
 */
final class ContainerShell {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=+,-]+");
  private static final Pattern SPECIAL_IN_DOUBLE_QUOTES = Pattern.compile("[\\\\\"`$]");
  private static final Pattern SPECIAL_IN_VALUE =
      Pattern.compile("[\\\\\"`]|\\$(?![A-Za-z_]|\\{[A-Za-z_]\\w*})");
  private static final Pattern BETWEEN_BRACES = Pattern.compile("(?<=\\{)(?=\\{)|(?<=})(?=})");

  private ContainerShell() {}

  /** Returns what reaches the command as exactly this one word. */
  static String word(String text) {
    if (PLAIN_WORD.matcher(text).matches()) {
      return text;
    }
    return code("'" + text.replace("'", "'\\''") + "'");
  }

  /** Returns what the inner shell reads as exactly this code. */
  static String code(String text) {
    return partBraces(SPECIAL_IN_DOUBLE_QUOTES.matcher(text).replaceAll("\\\\$0"));
  }

  /** Returns an environment variable's value, in which only {@code $NAME} is replaced. */
  static String value(String text) {
    return partBraces(SPECIAL_IN_VALUE.matcher(text).replaceAll("\\\\$0"));
  }

  private static String partBraces(String text) {
    return BETWEEN_BRACES.matcher(text).replaceAll("\"\"");
  }
}
