package dev.spindle.sql.function.time;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.cast.Casts;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.DatePattern;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Layout;
import dev.spindle.sql.type.Type;
import dev.spindle.sql.vector.LongBuilder;
import dev.spindle.sql.vector.Vector;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;

/** Makes dates and timestamps of text and numbers, and the other way round. */
public final class Conversions {
  public static final String SIGNATURES =
      """
      current_timestamp now()
      current_date curdate()
      localtimestamp()
      current_timezone()
      to_date(string/date/timestamp/timestamp_ntz, string?)
      try_to_date(string/date/timestamp/timestamp_ntz, string?)
      to_timestamp to_timestamp_ltz(string/date/timestamp/timestamp_ntz/numeric, string?)
      try_to_timestamp(string/date/timestamp/timestamp_ntz/numeric, string?)
      to_timestamp_ntz(string/date/timestamp/timestamp_ntz, string?)
      date_format(timestamp/timestamp_ntz, string)
      to_char to_varchar(TIMESTAMP/TIMESTAMP_NTZ/DATE, string)
      unix_timestamp to_unix_timestamp(STRING/DATE/TIMESTAMP/TIMESTAMP_NTZ?, string='yyyy-MM-dd HH:mm:ss')
      from_unixtime(bigint, string='yyyy-MM-dd HH:mm:ss')
      unix_date(DATE)
      date_from_unix_date(int)
      unix_seconds(TIMESTAMP/TIMESTAMP_NTZ)
      unix_millis(TIMESTAMP/TIMESTAMP_NTZ)
      unix_micros(TIMESTAMP/TIMESTAMP_NTZ)
      timestamp_seconds(NUMERIC)
      timestamp_millis(integral)
      timestamp_micros(integral)
      make_date(int, int, int)
      make_timestamp make_timestamp_ltz(int, int, int, int, int, numeric, string?)
      try_make_timestamp(int, int, int, int, int, numeric, string?)
      make_timestamp_ntz(int, int, int, int, int, numeric)
      """;

  /** The name of the call that a query replaces by the time at which it starts. */
  public static final String NOW = "current_timestamp";

  private static final long MILLISECOND = 1000;

  private Conversions() {}

  public static Expression bind(Invocation call) {
    boolean lenient = call.name().startsWith("try_");
    return switch (call.name()) {
      case NOW -> now(call);
      case "current_date" -> Casts.cast(now(call), Type.DATE, call.zone());
      case "localtimestamp" -> Casts.cast(now(call), Type.TIMESTAMP_NTZ, call.zone());
      case "current_timezone" -> Literal.of(call.zone().getId());
      case "to_date", "try_to_date" -> parse(call, Type.DATE, lenient);
      case "to_timestamp", "try_to_timestamp" -> parse(call, Type.TIMESTAMP, lenient);
      case "to_timestamp_ntz" -> parse(call, Type.TIMESTAMP_NTZ, false);
      case "date_format" -> format(call, 1);
      case "to_char" -> format(call.cast(0, Type.TIMESTAMP), 1);
      case "from_unixtime" -> format(call, Dates.SECOND);
      case "unix_timestamp" -> {
        Expression time =
            call.count() == 0
                ? now(call)
                : call.kind(0) == Kind.TIMESTAMP_NTZ
                    ? call.get(0)
                    : Kernels.fold(parse(call.named("to_timestamp"), Type.TIMESTAMP, false));
        yield call.with(time)
            .returning(Type.LONG, true, Kernels.ofLong(micros -> micros / Dates.SECOND));
      }
      case "unix_date" -> inUnits(call, Type.INT, 1);
      case "date_from_unix_date" -> inUnits(call, Type.DATE, 1);
      case "unix_seconds" -> inUnits(call, Type.LONG, Dates.SECOND);
      case "unix_millis" -> inUnits(call, Type.LONG, MILLISECOND);
      case "unix_micros" -> inUnits(call, Type.LONG, 1);
      case "timestamp_seconds" -> fromSeconds(call);
      case "timestamp_millis" -> fromUnits(call, MILLISECOND);
      case "timestamp_micros" -> fromUnits(call, 1);
      case "make_date" ->
          call.returning(
              Type.DATE,
              Kernels.toLong(
                  in ->
                      Dates.checkedDay(
                          LocalDate.of(in.integer(0), in.integer(1), in.integer(2)).toEpochDay())));
      case "make_timestamp", "try_make_timestamp" -> make(call, Type.TIMESTAMP, lenient);
      case "make_timestamp_ntz" -> make(call, Type.TIMESTAMP_NTZ, false);
      default -> throw call.unknown();
    };
  }

  private static Expression now(Invocation call) {
    long micros = Dates.micros(Instant.now());
    return call.named(NOW)
        .with()
        .returning(
            Type.TIMESTAMP,
            (arguments, batch) -> Vector.constant(Layout.LONG, micros, batch.size()));
  }

  private static Expression parse(Invocation call, Type type, boolean lenient) {
    if (call.count() == 1 || call.kind(0) != Kind.STRING) {
      return lenient
          ? Casts.tryCast(call.get(0), type, call.zone())
          : Casts.cast(call.get(0), type, call.zone());
    }
    Prepared<DatePattern> pattern = new Prepared<>(call, 1, text -> new DatePattern(text, true));
    Zone zone = type.kind() == Kind.TIMESTAMP_NTZ ? Zone.UTC : new Zone(call.zone());
    String remedy = type.kind() == Kind.DATE ? "try_to_date" : "try_to_timestamp";
    return call.returning(
        type,
        true,
        Kernels.toBuilder(
            type,
            (in, out) -> {
              long micros =
                  pattern
                      .get(in)
                      .parse(
                          in.data(0),
                          in.start(0),
                          in.length(0),
                          zone,
                          type.kind() != Kind.TIMESTAMP_NTZ);
              if (micros != Dates.INVALID) {
                ((LongBuilder) out).addLong(type.kind() == Kind.DATE ? zone.dayOf(micros) : micros);
              } else if (lenient) {
                out.addNull();
              } else {
                throw new DateTimeException(
                    "The string '%s' is not a valid %s of the pattern '%s'. Use %s to get null for such values."
                        .formatted(in.text(0), type, in.text(1), remedy));
              }
            }));
  }

  private static Expression format(Invocation call, long unit) {
    Prepared<DatePattern> pattern = new Prepared<>(call, 1, text -> new DatePattern(text, false));
    Zone zone = new Zone(call.zone());
    Invocation zoned = call.kind(0) == Kind.TIMESTAMP_NTZ ? call.cast(0, Type.TIMESTAMP) : call;
    return zoned.returning(
        Type.STRING,
        call.anyNullable() || unit > 1,
        Kernels.toBytes(
            (in, out) -> pattern.get(in).write(Math.multiplyExact(in.number(0), unit), zone, out)));
  }

  private static Expression inUnits(Invocation call, Type type, long unit) {
    return call.returning(type, Kernels.ofLong(value -> Math.floorDiv(value, unit)));
  }

  private static Expression fromUnits(Invocation call, long unit) {
    return call.returning(Type.TIMESTAMP, Kernels.ofLong(count -> Math.multiplyExact(count, unit)));
  }

  private static Expression fromSeconds(Invocation call) {
    Type type = call.type(0);
    if (type.isIntegral()) {
      return fromUnits(call, Dates.SECOND);
    } else if (type.kind() == Kind.DECIMAL) {
      return call.mapping(
          Type.TIMESTAMP, in -> in.decimal(0, type.scale()).movePointRight(6).longValueExact());
    }
    return call.computing(
        Type.TIMESTAMP, in -> Double.isFinite(in.real(0)) ? (long) (in.real(0) * 1e6) : null);
  }

  private static Expression make(Invocation call, Type type, boolean lenient) {
    Zone session = Zone.of(type, call.zone());
    Prepared<Zone> given = call.count() > 6 ? Spans.zone(call, 6) : null;
    return call.cast(5, Type.decimal(16, 6))
        .returning(
            type,
            call.anyNullable() || lenient,
            Kernels.toObject(
                type,
                in -> {
                  long micros = in.number(5);
                  // Second 60 is the start of the next minute.
                  long time =
                      micros < 0 || micros > Dates.MINUTE
                          ? Dates.INVALID
                          : Dates.time(in.number(3), in.number(4), 0);
                  long local = Dates.at(Dates.day(in.number(0), in.number(1), in.number(2)), time);
                  if (local != Dates.INVALID) {
                    return (given == null ? session : given.get(in)).toInstant(local + micros);
                  } else if (lenient) {
                    return null;
                  }
                  throw new DateTimeException(
                      "There is no time %d-%d-%d %d:%d:%s. Use try_make_timestamp to get null for such values."
                          .formatted(
                              in.number(0),
                              in.number(1),
                              in.number(2),
                              in.number(3),
                              in.number(4),
                              in.decimal(5, 6).stripTrailingZeros().toPlainString()));
                }));
  }
}
