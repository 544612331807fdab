package dev.spindle.sql.shell;

import dev.spindle.sql.parser.Sql;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells the editor where words end, and that only a semicolon ends a statement. */
final class Lines extends DefaultParser {
  private static final Pattern EXIT = Pattern.compile("(?i)\\s*(exit|quit)\\s*;?\\s*");

  Lines() {
    setQuoteChars(new char[0]);
    setEscapeChars(null);
  }

  static boolean isExit(String text) {
    return EXIT.matcher(text).matches();
  }

  @Override
  public ParsedLine parse(String text, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !isExit(text) && !Sql.isComplete(text)) {
      throw new EOFError(-1, cursor, "The statement has no semicolon yet");
    }
    return super.parse(text, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence text, int at) {
    return !Character.isLetterOrDigit(text.charAt(at)) && text.charAt(at) != '_';
  }
}
