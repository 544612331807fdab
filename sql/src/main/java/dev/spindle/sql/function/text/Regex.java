package dev.spindle.sql.function.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.type.AnalysisFailure;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A Java regular expression. The commonest in cleaning data, plain text and one class of characters
 * such as {@code [^0-9]} or {@code \s+}, are also found in bytes without decoding them.
 */
final class Regex {
  private static final Pattern PLAIN =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})++");
  private static final Pattern ONE_CLASS =
      Pattern.compile("(?:\\[(?:[^\\[\\]\\\\]|\\\\[\\p{Punct}dDsSwWtnr])++]|\\\\[dDsSwW]| )\\+?");
  private static final int ASCII = 128;

  private final Pattern pattern;
  private final byte @Nullable [] plain;
  private final boolean @Nullable [] members;
  private final boolean repeats;

  Regex(String source) {
    try {
      pattern = Pattern.compile(source);
    } catch (PatternSyntaxException e) {
      throw new AnalysisFailure(
          "The regular expression '" + source + "' is not valid: " + e.getDescription() + ".");
    }
    plain =
        PLAIN.matcher(source).matches() ? source.replaceAll("\\\\(.)", "$1").getBytes(UTF_8) : null;
    members = ONE_CLASS.matcher(source).matches() ? members(pattern) : null;
    repeats = source.endsWith("+");
  }

  private static boolean[] members(Pattern oneClass) {
    boolean[] members = new boolean[ASCII];
    for (int character = 0; character < ASCII; character++) {
      members[character] = oneClass.matcher(Character.toString(character)).matches();
    }
    return members;
  }

  Pattern pattern() {
    return pattern;
  }

  /** Whether {@link #find} and {@link #endOf} serve for this text. */
  boolean worksOnBytes(byte[] data, int start, int end) {
    return plain != null || (members != null && Utf8.isAscii(data, start, end));
  }

  /** Where the next match starts, or -1. No match is empty. */
  int find(byte[] data, int from, int end) {
    if (plain != null) {
      return Utf8.find(data, from, end, plain);
    }
    boolean[] wanted = requireNonNull(members);
    for (int at = from; at < end; at++) {
      if (wanted[data[at]]) {
        return at;
      }
    }
    return -1;
  }

  int endOf(byte[] data, int match, int end) {
    if (plain != null) {
      return match + plain.length;
    }
    int at = match + 1;
    while (repeats && at < end && requireNonNull(members)[data[at]]) {
      at++;
    }
    return at;
  }
}
