package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.BytesBuilder;
import dev.spindle.sql.vector.DoubleBuilder;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.Locale;

/** Reads text by the rules of a cast, which ignores white space around a value. */
public final class Parsers {
  private Parsers() {}

  public static ValueParser of(Type type, ZoneId zoneId) {
    Zone zone = Zone.of(type, zoneId);
    boolean zoned = type.kind() == Kind.TIMESTAMP;
    return switch (type.kind()) {
      case STRING, BINARY ->
          (data, start, length, out) -> {
            ((BytesBuilder) out).addBytes(data, start, length);
            return true;
          };
      case BOOLEAN -> (data, start, length, out) -> add(truth(data, start, length), out);
      case BYTE, SHORT, INT, LONG -> {
        long max = Integers.max(type);
        yield (data, start, length, out) ->
            NumberText.parseInteger(data, start, start + length, max, (LongBuilder) out);
      }
      case FLOAT ->
          (data, start, length, out) ->
              NumberText.parseReal(data, start, start + length, true, (DoubleBuilder) out);
      case DOUBLE ->
          (data, start, length, out) ->
              NumberText.parseReal(data, start, start + length, false, (DoubleBuilder) out);
      case DECIMAL ->
          (data, start, length, out) ->
              NumberText.parseDecimal(data, start, start + length, type, out);
      case DATE ->
          (data, start, length, out) ->
              add(new DateScanner(data, start, start + length).date(), out);
      case TIMESTAMP, TIMESTAMP_NTZ ->
          (data, start, length, out) ->
              add(new DateScanner(data, start, start + length).timestamp(zone, zoned), out);
      default -> throw new AnalysisFailure("Text cannot be read as " + type + ".");
    };
  }

  /** Reads a date or a timestamp by a pattern such as {@code dd/MM/yyyy}. */
  public static ValueParser of(Type type, ZoneId zoneId, String datetimePattern) {
    DatePattern pattern = new DatePattern(datetimePattern, true);
    Zone zone = Zone.of(type, zoneId);
    Kind kind = type.kind();
    return (data, start, length, out) -> {
      long micros = pattern.parse(data, start, length, zone, kind == Kind.TIMESTAMP);
      return add(kind == Kind.DATE && micros != Dates.INVALID ? Dates.dayOf(micros) : micros, out);
    };
  }

  private static boolean add(long value, VectorBuilder out) {
    if (value != Dates.INVALID) {
      ((LongBuilder) out).addLong(value);
    }
    return value != Dates.INVALID;
  }

  private static long truth(byte[] data, int start, int length) {
    return switch (new String(data, start, length, UTF_8).trim().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> 1;
      case "false", "f", "no", "n", "0" -> 0;
      default -> Dates.INVALID;
    };
  }
}
