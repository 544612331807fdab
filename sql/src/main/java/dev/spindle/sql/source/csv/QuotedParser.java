package dev.spindle.sql.source.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.spindle.hdfs.text.Line;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Parses one record that has quotes, with FastCSV. That is given each UTF-8 byte as a character, so
 * nothing is decoded. A byte that must not count as syntax, such as a quote after a backslash, gets
 * a ninth bit, which is lost again when the field is copied out.
 */
final class QuotedParser {
  enum Outcome {
    PARSED,
    /** The text ends inside quotes. */
    OPEN,
    /** Something other than a separator follows a closing quote. */
    BROKEN
  }

  private static final int LITERAL = 0x100;

  private final Dialect dialect;
  private final byte[] separator;
  private final Fields fields;
  private final Feed feed = new Feed();
  private byte[] copied = {};
  private @Nullable Iterator<Fields> parser;

  QuotedParser(Dialect dialect, Fields fields) {
    this.dialect = dialect;
    separator = dialect.separatorBytes();
    this.fields = fields;
  }

  /**
   * Spark puts a backslash before each quote and each backslash inside quotes, and RFC 4180 doubles
   * the quotes. Unless the user has chosen, a record is read in the first way only if Spark could
   * have written it.
   */
  Outcome parse(Line text) {
    Outcome escaped = Outcome.BROKEN;
    if (dialect.escapes() && contains(text, dialect.escape()) && feedUnescaped(text)) {
      escaped = parseFed();
      // A line that ends with \" could be closed by RFC 4180, unless lines are known to go on.
      boolean goesOn =
          escaped == Outcome.OPEN && dialect.lineBreaks() == Dialect.LineBreaks.ALLOWED;
      if (escaped == Outcome.PARSED || goesOn || dialect.escapeChosen()) {
        return escaped;
      }
    }
    feed.reset(text.length());
    byte[] bytes = text.bytes();
    for (int at = text.start(); at < text.end(); at++) {
      feed.add(bytes[at]);
    }
    Outcome plain = parseFed();
    return plain == Outcome.BROKEN ? escaped : plain;
  }

  private boolean feedUnescaped(Line text) {
    feed.reset(text.length());
    byte[] bytes = text.bytes();
    boolean inQuotes = false;
    boolean atFieldStart = true;
    for (int at = text.start(); at < text.end(); at++) {
      byte current = bytes[at];
      int next = at + 1 < text.end() ? bytes[at + 1] : -1;
      boolean escapesNext =
          current == dialect.escape() && (next == dialect.quote() || next == dialect.escape());
      boolean doubled = current == dialect.quote() && next == dialect.quote();
      if (inQuotes
          && !dialect.escapeChosen()
          && (doubled || (current == dialect.escape() && !escapesNext))) {
        return false;
      } else if (inQuotes && (escapesNext || doubled)) {
        feed.addLiteral(bytes[++at]);
      } else {
        feed.add(current);
        inQuotes = current == dialect.quote() ? !inQuotes && atFieldStart : inQuotes;
        atFieldStart =
            current == separator[separator.length - 1]
                || (atFieldStart && current == ' ' && dialect.trimsStart());
      }
    }
    return true;
  }

  private Outcome parseFed() {
    // One line break ends the record, and the others are there for the parser to look ahead at.
    feed.end(separator.length);
    if (copied.length < feed.size) {
      copied = new byte[feed.chars.length];
    }
    Iterator<Fields> current = parser == null ? newParser() : parser;
    parser = null; // After anything but a whole record, its state is of no use.
    try {
      current.next();
    } catch (CsvParseException e) {
      return feed.exhausted ? Outcome.OPEN : Outcome.BROKEN;
    }
    if (feed.exhausted) {
      return Outcome.OPEN;
    }
    parser = current;
    return Outcome.PARSED;
  }

  private Iterator<Fields> newParser() {
    return CsvReader.builder()
        .fieldSeparator(new String(separator, StandardCharsets.ISO_8859_1))
        .quoteCharacter((char) dialect.quote())
        .commentCharacter((char) (2 * LITERAL))
        .trimWhitespacesAroundQuotes(dialect.trimsStart() || dialect.trimsEnd())
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(Integer.MAX_VALUE / 2)
        .build(new Handler(), feed)
        .iterator();
  }

  private static boolean contains(Line text, int wanted) {
    byte[] bytes = text.bytes();
    for (int at = text.start(); at < text.end(); at++) {
      if (bytes[at] == wanted) {
        return true;
      }
    }
    return false;
  }

  private final class Handler extends AbstractBaseCsvCallbackHandler<Fields> {
    private int used;

    @Override
    protected void handleBegin(long line) {
      fields.reset(copied);
      used = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      for (int at = 0; at < length; at++) {
        copied[used + at] = (byte) buffer[offset + at];
      }
      fields.add(used, used + length, quoted);
      used += length;
    }

    @Override
    protected Fields buildRecord() {
      return fields;
    }
  }

  /** Holds one record. The parser reads past it only if it ends inside quotes. */
  private static final class Feed extends Reader {
    private char[] chars = {};
    private int size;
    private int taken;
    private boolean exhausted;

    void reset(int length) {
      if (chars.length < length) {
        chars = new char[length + length / 2];
      }
      size = 0;
      taken = 0;
      exhausted = false;
    }

    void add(byte value) {
      chars[size++] =
          (char) (Byte.toUnsignedInt(value) | (value == '\n' || value == '\r' ? LITERAL : 0));
    }

    void addLiteral(byte value) {
      chars[size++] = (char) (value | LITERAL);
    }

    void end(int lineBreaks) {
      if (chars.length < size + lineBreaks) {
        chars = Arrays.copyOf(chars, size + lineBreaks);
      }
      Arrays.fill(chars, size, size + lineBreaks, '\n');
      size += lineBreaks;
    }

    @Override
    public int read(char[] into, int offset, int most) {
      int count = Math.min(most, size - taken);
      System.arraycopy(chars, taken, into, offset, count);
      taken += count;
      exhausted |= count == 0;
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() {}
  }
}
