package dev.spindle.sql.source.csv;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.codec.Words;
import dev.spindle.core.common.SpindleException;
import dev.spindle.hdfs.text.Line;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.source.line.Lines;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records in some lines. Blank lines and comments are none. */
final class CsvRecords {
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private final Lines lines;
  private final Dialect dialect;
  private final byte[] separator;
  private final Line text = new Line();
  private final Fields fields = new Fields();
  private @Nullable QuotedParser quoted;
  private long firstLine;
  private @Nullable String problem;
  private boolean repeats;

  CsvRecords(Lines lines, Dialect dialect) {
    this.lines = lines;
    this.dialect = dialect;
    separator = dialect.separatorBytes();
  }

  Lines lines() {
    return lines;
  }

  /** The current record's, or none if it has a {@link #problem}. */
  Fields fields() {
    return fields;
  }

  Line text() {
    return text;
  }

  /** Where the current record starts, as {@link Lines#count} has it. */
  long line() {
    return firstLine;
  }

  /** Why the current record could not be cut into fields, as sentences. */
  @Nullable String problem() {
    return problem;
  }

  void skipLines(long count) throws IOException {
    long left = count;
    while (left > 0 && lines.next(text)) {
      left--;
    }
  }

  /** Makes {@link #next} give the current record once more. */
  void repeat() {
    repeats = true;
  }

  /** Returns false after the last. */
  boolean next() throws IOException {
    if (repeats) {
      repeats = false;
      return true;
    }
    do {
      if (!lines.next(text)) {
        return false;
      }
    } while (isBlank() || text.bytes()[text.start()] == dialect.comment());
    firstLine = lines.count();
    problem = null;
    if (!(separator.length == 1 ? cutAtByte() : cutAtText())) {
      parseQuoted();
    }
    if (dialect.trimsStart() || dialect.trimsEnd()) {
      fields.trim(dialect.trimsStart(), dialect.trimsEnd());
    }
    return true;
  }

  /** A line of tabs is a row of nulls where tabs separate. */
  private boolean isBlank() {
    return text.isBlank() && Utf8.find(text.bytes(), text.start(), text.end(), separator) < 0;
  }

  /** Most lines have no quote, and need only be cut. Returns false for the others. */
  private boolean cutAtByte() {
    byte[] bytes = text.bytes();
    long separators = Byte.toUnsignedLong(separator[0]) * ONES;
    long quotes = dialect.quote() * ONES;
    boolean hasQuotes = dialect.quote() != Dialect.NONE;
    int end = text.end();
    int start = text.start();
    fields.reset(bytes);
    for (int at = start; at < end; at += Long.BYTES) {
      int count = Math.min(Long.BYTES, end - at);
      long word = Words.getPartial(bytes, at, count);
      if (hasQuotes && zeroBytes(word ^ quotes) != 0) {
        return false;
      }
      long marks = zeroBytes(word ^ separators) & (-1L >>> (Long.SIZE - Byte.SIZE * count));
      for (; marks != 0; marks &= marks - 1) {
        int found = at + (Long.numberOfTrailingZeros(marks) >>> 3);
        fields.add(start, found, false);
        start = found + 1;
      }
    }
    fields.add(start, end, false);
    return true;
  }

  /** Sets the high bit of exactly the bytes that are zero. */
  private static long zeroBytes(long word) {
    return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
  }

  private boolean cutAtText() {
    byte[] bytes = text.bytes();
    if (dialect.quote() != Dialect.NONE
        && Utf8.find(bytes, text.start(), text.end(), new byte[] {(byte) dialect.quote()}) >= 0) {
      return false;
    }
    fields.reset(bytes);
    int start = text.start();
    for (int found;
        (found = Utf8.find(bytes, start, text.end(), separator)) >= 0;
        start = found + separator.length) {
      fields.add(start, found, false);
    }
    fields.add(start, text.end(), false);
    return true;
  }

  private void parseQuoted() throws IOException {
    quoted = quoted == null ? new QuotedParser(dialect, fields) : quoted;
    QuotedParser.Outcome outcome = quoted.parse(text);
    if (outcome == QuotedParser.Outcome.OPEN
        && dialect.lineBreaks() != Dialect.LineBreaks.MALFORMED) {
      outcome = parseOverLines(quoted);
    }
    if (outcome != QuotedParser.Outcome.PARSED) {
      fields.reset(text.bytes());
      problem =
          outcome == QuotedParser.Outcome.OPEN
              ? "A quote is not closed. If fields may hold line breaks, set the option multiLine=true."
              : "A quoted field goes on after its closing quote. Check the options sep and escape, or set quote to '' if quotes mean nothing.";
    }
  }

  /** Whatever the mode, a failure here ends the query: where the next record starts is unknown. */
  private QuotedParser.Outcome parseOverLines(QuotedParser parser) throws IOException {
    if (!lines.isWhole()) {
      throw failure(
          "It ends inside quotes, and the input is read in several parts. If fields may hold line breaks, set the option multiLine=true; if the line is malformed, multiLine=false.");
    }
    ByteOutput joined = new ByteOutput(2 * text.length());
    joined.write(text.bytes(), text.start(), text.length());
    String ending = text.ending();
    Line more = new Line();
    while (lines.next(more) && more.length() <= lines.recordLimit() - joined.size()) {
      Utf8.write(ending, joined);
      joined.write(more.bytes(), more.start(), more.length());
      ending = more.ending();
      text.set(joined.array(), 0, joined.size(), ending);
      QuotedParser.Outcome outcome =
          mayCloseQuote(more) ? parser.parse(text) : QuotedParser.Outcome.OPEN;
      if (outcome == QuotedParser.Outcome.PARSED) {
        return outcome;
      } else if (outcome == QuotedParser.Outcome.BROKEN) {
        break;
      }
    }
    throw failure(
        "A quote that opens there is not closed where a field ends. Check the options quote and escape, or set multiLine=false to take each line by itself.");
  }

  /** Spares parsing a long field again for each of its lines. */
  private boolean mayCloseQuote(Line line) {
    byte[] bytes = line.bytes();
    for (int at = line.start(); at < line.end(); at++) {
      if (bytes[at] == dialect.quote()) {
        boolean doubled = at + 1 < line.end() && bytes[at + 1] == dialect.quote();
        if (!doubled
            || (dialect.escapes() && at > line.start() && bytes[at - 1] == dialect.escape())) {
          return true;
        }
        at++;
      }
    }
    return false;
  }

  SpindleException failure(String sentences) throws IOException {
    return new SpindleException(
        "Cannot read %s. %s".formatted(lines.describe(firstLine), sentences));
  }
}
