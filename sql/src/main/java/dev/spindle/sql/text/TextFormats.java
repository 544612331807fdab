package dev.spindle.sql.text;

import dev.spindle.sql.function.value.DatePattern;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Decimals;
import dev.spindle.sql.function.value.Formatters;
import dev.spindle.sql.function.value.Parsers;
import dev.spindle.sql.function.value.Utf8;
import dev.spindle.sql.function.value.ValueFormatter;
import dev.spindle.sql.function.value.ValueParser;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.LongVector;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How single values are spelled.
 *
 * @param patterns for dates and timestamps; a kind without one is read as a cast reads it, and
 *     written as ISO 8601 has it
 * @param keepsMicros whether such a timestamp is written with microseconds if it has any, or always
 *     cut to milliseconds
 */
public record TextFormats(ZoneId zone, Map<Kind, String> patterns, boolean keepsMicros)
    implements Serializable {
  private static final int MILLI_DIGITS = 3;
  private static final int MICRO_DIGITS = 6;
  private static final long MICROS_PER_MILLI = 1000;

  /** Takes the patterns from the options that Spark names. */
  public static TextFormats of(
      ZoneId zone, Function<String, Optional<String>> options, boolean keepsMicros) {
    Map<Kind, String> patterns = new EnumMap<>(Kind.class);
    options.apply("dateFormat").ifPresent(pattern -> patterns.put(Kind.DATE, pattern));
    options.apply("timestampFormat").ifPresent(pattern -> patterns.put(Kind.TIMESTAMP, pattern));
    options
        .apply("timestampNTZFormat")
        .ifPresent(pattern -> patterns.put(Kind.TIMESTAMP_NTZ, pattern));
    return new TextFormats(zone, patterns, keepsMicros);
  }

  /** What to tell a user whose text is no value of the type, beyond that. */
  public static String remedy(Type type) {
    return switch (type.kind()) {
      case DATE -> " The option dateFormat gives the pattern of dates.";
      case TIMESTAMP -> " The option timestampFormat gives the pattern of timestamps.";
      case TIMESTAMP_NTZ -> " The option timestampNTZFormat gives the pattern of timestamps.";
      default -> "";
    };
  }

  public ValueParser parser(Type type) {
    String pattern = patterns.get(type.kind());
    return pattern == null ? Parsers.of(type, zone) : Parsers.of(type, zone, pattern);
  }

  public ValueFormatter formatter(Type type) {
    String pattern = patterns.get(type.kind());
    if (pattern != null) {
      return Formatters.of(type, zone, pattern);
    }
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_NTZ
        ? isoTimestamp(type)
        : Formatters.forShow(type, zone);
  }

  private ValueFormatter isoTimestamp(Type type) {
    DatePattern seconds = new DatePattern("yyyy-MM-dd'T'HH:mm:ss", false);
    Zone shown = Zone.of(type, zone);
    return (values, row, out) -> {
      long micros = ((LongVector) values).values()[row];
      long local = shown.toLocal(micros);
      seconds.write(local, Zone.UTC, out);
      long fraction = Math.floorMod(local, Dates.SECOND);
      boolean exact = keepsMicros && fraction % MICROS_PER_MILLI != 0;
      out.writeByte('.');
      for (int digit = 1; digit <= (exact ? MICRO_DIGITS : MILLI_DIGITS); digit++) {
        out.writeByte('0' + (int) (fraction / Decimals.powerOfTen(MICRO_DIGITS - digit) % 10));
      }
      if (type.kind() == Kind.TIMESTAMP) {
        Utf8.write(ZoneOffset.ofTotalSeconds((int) ((local - micros) / Dates.SECOND)).getId(), out);
      }
    };
  }
}
