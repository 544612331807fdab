package dev.spindle.sql.source.csv;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.core.common.SpindleException;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.vector.Vector;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells rows as Spark does by default, so that its programs read them with no option. */
final class CsvWriter implements Serializable {
  private final Dialect dialect;
  private final byte[] separator;
  private final ValueFormatter[] formatters;
  private final byte[] nullText;
  private final byte @Nullable [] emptyText;
  private final boolean quotesAll;

  /** The bytes for which a value is put in quotes. */
  private final boolean[] special = new boolean[1 << Byte.SIZE];

  CsvWriter(List<Field> fields, Options options, SourceContext context) {
    dialect = Dialect.of(options);
    separator = dialect.separatorBytes();
    TextFormats formats = options.textFormats(context);
    formatters =
        fields.stream()
            .map(field -> formats.formatter(field.type()))
            .toArray(ValueFormatter[]::new);
    nullText = options.find("nullValue").orElse("").getBytes(StandardCharsets.UTF_8);
    emptyText =
        options.find("emptyValue").map(text -> text.getBytes(StandardCharsets.UTF_8)).orElse(null);
    quotesAll = options.flag("quoteAll", false);
    special['\n'] = true;
    special['\r'] = true;
    special[Byte.toUnsignedInt(separator[0])] = true;
    for (byte part : options.find("lineSep").orElse("").getBytes(StandardCharsets.UTF_8)) {
      special[Byte.toUnsignedInt(part)] = true;
    }
    if (dialect.quote() != Dialect.NONE && options.flag("escapeQuotes", true)) {
      special[dialect.quote()] = true;
    }
  }

  String header(List<String> names) {
    ByteOutput out = new ByteOutput(0);
    for (int column = 0; column < names.size(); column++) {
      out.write(separator, 0, column == 0 ? 0 : separator.length);
      int start = out.size();
      Utf8.write(names.get(column), out);
      finishValue(start, column, out);
    }
    return new String(out.toByteArray(), StandardCharsets.UTF_8);
  }

  void write(Vector[] columns, int row, ByteOutput out) {
    for (int column = 0; column < columns.length; column++) {
      if (column > 0) {
        out.write(separator, 0, separator.length);
      }
      int start = out.size();
      if (!columns[column].isNull(row)) {
        formatters[column].write(columns[column], row, out);
        finishValue(start, column, out);
      } else {
        out.write(nullText, 0, nullText.length);
        // A blank line would be no row.
        if (quotesAll
            || (columns.length == 1 && nullText.length == 0)
            || hasSpecial(out.array(), start, out.size())) {
          quote(start, out);
        }
      }
    }
  }

  /** Trims and quotes the value that has just been written, if need be. */
  private void finishValue(int start, int column, ByteOutput out) {
    if (dialect.trimsStart() || dialect.trimsEnd()) {
      trim(start, out);
    }
    byte[] bytes = out.array();
    if (out.size() == start && emptyText != null) {
      out.write(emptyText, 0, emptyText.length);
    } else if (quotesAll
        || out.size() == start
        || hasSpecial(bytes, start, out.size())
        || bytes[start] == dialect.quote()
        || (column == 0 && (bytes[start] == '#' || bytes[start] == dialect.comment()))
        || (formatters.length == 1 && Byte.toUnsignedInt(bytes[start]) <= ' ')) {
      quote(start, out);
    }
  }

  private boolean hasSpecial(byte[] bytes, int start, int end) {
    boolean found = false;
    for (int at = start; at < end; at++) {
      found |= special[Byte.toUnsignedInt(bytes[at])];
    }
    return found;
  }

  private void trim(int start, ByteOutput out) {
    Fields value = new Fields();
    value.reset(out.array());
    value.add(start, out.size(), false);
    value.trim(dialect.trimsStart(), dialect.trimsEnd());
    out.truncate(start);
    out.write(value.data(), value.start(0), value.length(0));
  }

  private void quote(int start, ByteOutput out) {
    byte[] value = Arrays.copyOfRange(out.array(), start, out.size());
    if (dialect.quote() == Dialect.NONE) {
      if (Utf8.find(value, 0, value.length, separator) >= 0
          || Utf8.find(value, 0, value.length, new byte[] {'\n'}) >= 0) {
        throw new SpindleException(
            "A value holds the separator or a line break, and the option quote is empty. Allow quotes, choose another sep, or save as text.");
      }
      return;
    }
    out.truncate(start);
    out.writeByte(dialect.quote());
    for (byte part : value) {
      if (part == dialect.quote() || part == dialect.escape()) {
        out.writeByte(dialect.escapes() ? dialect.escape() : part);
      }
      out.writeByte(part);
    }
    out.writeByte(dialect.quote());
  }
}
