package dev.spindle.sql.source.csv;

import dev.spindle.core.settings.SettingType;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.type.AnalysisFailure;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/**
 * How records are cut into fields.
 *
 * @param separatorChosen whether the user has named the separator
 * @param quote an ASCII character or {@link #NONE}, as are {@code escape} and {@code comment}
 * @param escapeChosen if not, each record may escape with backslashes or leave them as they are
 */
record Dialect(
    String separator,
    boolean separatorChosen,
    int quote,
    int escape,
    boolean escapeChosen,
    int comment,
    boolean trimsStart,
    boolean trimsEnd,
    LineBreaks lineBreaks)
    implements Serializable {
  /** Equal to no byte. */
  static final int NONE = 256;

  /**
   * Whether a quoted field may go on in the next line: the option multiLine, true, unset or false.
   */
  enum LineBreaks {
    ALLOWED,
    UNLESS_SPLIT,
    MALFORMED
  }

  static Dialect of(Options options) {
    options.refuse("charToEscapeQuoteEscaping");
    Optional<String> given = options.find("sep", "delimiter");
    String separator =
        given.orElse(",").replace("\\t", "\t").replace("\\u0000", "\0").replace("\\\\", "\\");
    int quote = character(options, "quote").orElse((int) '"');
    Optional<Integer> escape = character(options, "escape");
    if (separator.isEmpty()
        || separator.chars().anyMatch(part -> part == quote || part == '\n' || part == '\r')) {
      throw new AnalysisFailure(
          "The option sep must not be empty, or hold the quote or a line break.");
    }
    return new Dialect(
        separator,
        given.isPresent(),
        quote,
        escape.orElse((int) '\\'),
        escape.isPresent(),
        character(options, "comment").orElse(NONE),
        options.flag("ignoreLeadingWhiteSpace", false),
        options.flag("ignoreTrailingWhiteSpace", false),
        options
            .find("multiLine", SettingType.BOOLEAN)
            .map(allowed -> allowed ? LineBreaks.ALLOWED : LineBreaks.MALFORMED)
            .orElse(LineBreaks.UNLESS_SPLIT));
  }

  byte[] separatorBytes() {
    return separator.getBytes(StandardCharsets.UTF_8);
  }

  /**
   * Whether a quote inside quotes has a character of its own before it, and is not just doubled.
   */
  boolean escapes() {
    return escape != NONE && escape != quote;
  }

  private static Optional<Integer> character(Options options, String name) {
    return options
        .findMatching(name, "\\p{ASCII}?", "one ASCII character, or empty for none")
        .map(text -> text.isEmpty() || text.charAt(0) == 0 ? NONE : text.codePointAt(0));
  }
}
