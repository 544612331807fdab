package dev.spindle.sql.source.csv;

import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.source.Options;
import dev.spindle.sql.source.SourceContext;
import dev.spindle.sql.source.file.TypeGuesser;
import dev.spindle.sql.text.TextFormats;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.VectorBuilder;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the text of a field means. */
final class CsvValues implements Serializable {
  private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?");
  private static final int YEAR_DIGITS = 4;

  private final TextFormats formats;
  private final byte @Nullable [] nullText;
  private final byte[] emptyText;
  private final Map<String, Double> specialReals = new HashMap<>();
  private final boolean allowsGrouping;

  CsvValues(Options options, SourceContext context) {
    formats = options.textFormats(context);
    nullText = options.find("nullValue").map(CsvValues::bytes).orElse(null);
    emptyText = bytes(options.find("emptyValue").orElse(""));
    options.find("nanValue").ifPresent(text -> specialReals.put(text, Double.NaN));
    options.find("positiveInf").ifPresent(text -> specialReals.put(text, Double.POSITIVE_INFINITY));
    options.find("negativeInf").ifPresent(text -> specialReals.put(text, Double.NEGATIVE_INFINITY));
    // Where semicolons separate, 1,234 is more likely to have a decimal comma.
    allowsGrouping = !options.find("sep", "delimiter").orElse("").equals(";");
  }

  /** Nothing between two separators is null, but nothing between two quotes is the empty string. */
  boolean isNull(Fields fields, int field, boolean asText) {
    return (fields.length(field) == 0 && !(asText && fields.isQuoted(field)))
        || (nullText != null && fields.is(field, nullText));
  }

  boolean isSpecialReal(Fields fields, int field) {
    return !specialReals.isEmpty() && specialReals.containsKey(fields.text(field));
  }

  ValueParser parser(Type type) {
    if (type.kind() == Kind.NULL) {
      return (data, start, length, out) -> false;
    }
    ValueParser plain = formats.parser(type);
    return switch (type.kind()) {
      case BOOLEAN ->
          (data, start, length, out) ->
              length >= "true".length() && plain.parse(data, start, length, out);
      case STRING ->
          emptyText.length == 0
              ? plain
              : (data, start, length, out) ->
                  length == 0
                      ? plain.parse(emptyText, 0, emptyText.length, out)
                      : plain.parse(data, start, length, out);
      case FLOAT, DOUBLE ->
          specialReals.isEmpty()
              ? plain
              : (data, start, length, out) ->
                  addSpecial(text(data, start, length), out)
                      || plain.parse(data, start, length, out);
      case DECIMAL ->
          (data, start, length, out) ->
              plain.parse(data, start, length, out)
                  || addGrouped(text(data, start, length), plain, out);
      default -> plain;
    };
  }

  TypeGuesser guesser(boolean prefersDate) {
    Map<Type, ValueParser> others = new LinkedHashMap<>();
    if (prefersDate) {
      others.put(
          Type.DATE,
          Parsers.of(
              Type.DATE, formats.zone(), formats.patterns().getOrDefault(Kind.DATE, "yyyy-MM-dd")));
    }
    ValueParser timestamps = formats.parser(Type.TIMESTAMP);
    others.put(
        Type.TIMESTAMP,
        formats.patterns().containsKey(Kind.TIMESTAMP)
            ? timestamps
            : (data, start, length, out) ->
                startsWithDay(data, start, length) && timestamps.parse(data, start, length, out));
    others.put(Type.BOOLEAN, parser(Type.BOOLEAN));
    return new TypeGuesser(others);
  }

  /** A cast also takes a year, a month or a time of day alone, which is too little to guess by. */
  private static boolean startsWithDay(byte[] data, int start, int length) {
    int afterYear = start + YEAR_DIGITS;
    return length >= "2000-1-1".length()
        && data[afterYear] == '-'
        && (data[afterYear + 2] == '-' || data[afterYear + 3] == '-');
  }

  private boolean addSpecial(String text, VectorBuilder out) {
    Double value = specialReals.get(text);
    if (value != null) {
      out.add(value);
    }
    return value != null;
  }

  private boolean addGrouped(String text, ValueParser plain, VectorBuilder out) {
    byte[] digits = bytes(text.replace(",", ""));
    return allowsGrouping
        && GROUPED.matcher(text).matches()
        && plain.parse(digits, 0, digits.length, out);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String text(byte[] data, int start, int length) {
    return new String(data, start, length, StandardCharsets.UTF_8);
  }
}
