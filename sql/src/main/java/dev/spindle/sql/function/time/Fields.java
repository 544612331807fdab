package dev.spindle.sql.function.time;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.cast.Coercion;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** Takes dates, timestamps and intervals apart, and truncates them. */
public final class Fields {
  public static final String SIGNATURES =
      """
      year(date)
      quarter(date)
      month(date)
      day dayofmonth(date)
      dayofweek(date)
      weekday(date)
      dayofyear(date)
      weekofyear(date)
      monthname(date)
      dayname(date)
      hour(timestamp/timestamp_ntz)
      minute(timestamp/timestamp_ntz)
      second(timestamp/timestamp_ntz)
      extract date_part datepart(string, timestamp/timestamp_ntz/date/interval/string)
      trunc(date, string)
      date_trunc(string, timestamp)
      """;

  private static final Type SECONDS = Type.decimal(8, 6);

  /** What a time is truncated to. */
  private enum Unit {
    YEAR,
    QUARTER,
    MONTH,
    WEEK,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND,
    MICROSECOND,
    UNKNOWN;

    static Unit of(String name) {
      return switch (name.toUpperCase(Locale.ROOT)) {
        case "YEAR", "YYYY", "YY" -> YEAR;
        case "QUARTER" -> QUARTER;
        case "MONTH", "MON", "MM" -> MONTH;
        case "WEEK" -> WEEK;
        case "DAY", "DD" -> DAY;
        case "HOUR" -> HOUR;
        case "MINUTE" -> MINUTE;
        case "SECOND" -> SECOND;
        case "MILLISECOND" -> MILLISECOND;
        case "MICROSECOND" -> MICROSECOND;
        default -> UNKNOWN;
      };
    }
  }

  private Fields() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "monthname" ->
          call.mapping(
              Type.STRING,
              in -> date(in.number(0)).getMonth().getDisplayName(TextStyle.SHORT, Locale.US));
      case "dayname" ->
          call.mapping(
              Type.STRING,
              in -> date(in.number(0)).getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US));
      case "hour" -> ofTime(call, Type.INT, Dates.DAY, Dates.HOUR);
      case "minute" -> ofTime(call, Type.INT, Dates.HOUR, Dates.MINUTE);
      case "second" -> ofTime(call, Type.INT, Dates.MINUTE, Dates.SECOND);
      case "extract" -> extract(call);
      case "trunc" -> truncateDate(call);
      case "date_trunc" -> truncateTimestamp(call);
      default -> call.returning(Type.INT, Kernels.ofLong(ofDate(call)));
    };
  }

  /** From 0 for Monday. */
  static int weekday(long day) {
    return Math.floorMod(day + 3, 7);
  }

  private static LocalDate date(long day) {
    return LocalDate.ofEpochDay(day);
  }

  private static Kernels.LongUnary ofDate(Invocation call) {
    return switch (call.name()) {
      case "year" -> day -> date(day).getYear();
      case "quarter" -> day -> (date(day).getMonthValue() + 2L) / 3;
      case "month" -> day -> date(day).getMonthValue();
      case "day" -> day -> date(day).getDayOfMonth();
      case "dayofweek" -> day -> weekday(day + 1) + 1L;
      case "weekday" -> Fields::weekday;
      case "dayofweek_iso" -> day -> weekday(day) + 1L;
      case "dayofyear" -> day -> date(day).getDayOfYear();
      case "weekofyear" -> day -> date(day).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case "yearofweek" -> day -> date(day).get(IsoFields.WEEK_BASED_YEAR);
      default -> throw call.unknown();
    };
  }

  private static Expression ofTime(Invocation call, Type type, long period, long unit) {
    Zone zone = Zone.of(call.type(0), call.zone());
    return call.returning(
        type, Kernels.ofLong(time -> Math.floorMod(zone.toLocal(time), period) / unit));
  }

  private static Expression extract(Invocation given) {
    String written = given.constantText(0);
    String field =
        switch (written.toUpperCase(Locale.ROOT)) {
          case "YEAR", "Y", "YEARS", "YR", "YRS" -> "year";
          case "YEAROFWEEK" -> "yearofweek";
          case "QUARTER", "QTR" -> "quarter";
          case "MONTH", "MON", "MONS", "MONTHS" -> "month";
          case "WEEK", "W", "WEEKS" -> "weekofyear";
          case "DAY", "D", "DAYS" -> "day";
          case "DAYOFWEEK", "DOW" -> "dayofweek";
          case "DAYOFWEEK_ISO", "DOW_ISO" -> "dayofweek_iso";
          case "DOY" -> "dayofyear";
          case "HOUR", "H", "HOURS", "HR", "HRS" -> "hour";
          case "MINUTE", "M", "MIN", "MINS", "MINUTES" -> "minute";
          case "SECOND", "S", "SEC", "SECONDS", "SECS" -> "seconds";
          default -> throw given.failure("knows no field " + written);
        };
    Invocation call = given.named(field).with(given.get(1));
    if (Coercion.isInterval(call.type(0))) {
      return ofInterval(call);
    }
    Invocation time = call.kind(0) == Kind.TIMESTAMP_NTZ ? call : call.cast(0, Type.TIMESTAMP);
    return switch (field) {
      case "seconds" -> ofTime(time, SECONDS, Dates.MINUTE, 1);
      case "hour", "minute" -> bind(time);
      default -> bind(call.cast(0, Type.DATE));
    };
  }

  private static Expression ofInterval(Invocation call) {
    if ((call.kind(0) == Kind.YEAR_MONTH_INTERVAL)
        != (call.name().equals("year") || call.name().equals("month"))) {
      throw call.wrongTypes();
    }
    return switch (call.name()) {
      case "year" -> call.returning(Type.INT, Kernels.ofLong(months -> months / 12));
      case "month" -> call.returning(Type.BYTE, Kernels.ofLong(months -> months % 12));
      case "day" -> call.returning(Type.INT, Kernels.ofLong(micros -> micros / Dates.DAY));
      case "hour" ->
          call.returning(Type.BYTE, Kernels.ofLong(micros -> micros % Dates.DAY / Dates.HOUR));
      case "minute" ->
          call.returning(Type.BYTE, Kernels.ofLong(micros -> micros % Dates.HOUR / Dates.MINUTE));
      case "seconds" -> call.returning(SECONDS, Kernels.ofLong(micros -> micros % Dates.MINUTE));
      default -> throw call.wrongTypes();
    };
  }

  private static Expression truncateDate(Invocation call) {
    Prepared<Unit> unit = new Prepared<>(call, 1, Unit::of);
    return call.computing(
        Type.DATE,
        in -> unit.get(in).compareTo(Unit.WEEK) > 0 ? null : truncate(in.number(0), unit.get(in)));
  }

  private static long truncate(long day, Unit unit) {
    LocalDate date = date(day);
    return switch (unit) {
      case YEAR -> day - date.getDayOfYear() + 1;
      case QUARTER ->
          Dates.day(date.getYear(), date.getMonth().firstMonthOfQuarter().getValue(), 1);
      case MONTH -> day - date.getDayOfMonth() + 1;
      case WEEK -> day - weekday(day);
      default -> day;
    };
  }

  private static Expression truncateTimestamp(Invocation call) {
    Prepared<Unit> prepared = new Prepared<>(call, 0, Unit::of);
    Zone zone = new Zone(call.zone());
    return call.computing(
        Type.TIMESTAMP,
        in -> {
          long time = in.number(1);
          Unit unit = prepared.get(in);
          return switch (unit) {
            case UNKNOWN -> null;
            case MICROSECOND -> time;
            case MILLISECOND -> time - Math.floorMod(time, 1000);
            case SECOND -> time - Math.floorMod(time, Dates.SECOND);
            case MINUTE -> truncate(time, zone, Dates.MINUTE, ChronoUnit.MINUTES);
            case HOUR -> truncate(time, zone, Dates.HOUR, ChronoUnit.HOURS);
            case DAY -> truncate(time, zone, Dates.DAY, ChronoUnit.DAYS);
            case WEEK, MONTH, QUARTER, YEAR -> zone.startOf(truncate(zone.dayOf(time), unit));
          };
        });
  }

  private static long truncate(long time, Zone zone, long length, ChronoUnit unit) {
    long local = zone.toLocal(time);
    long excess = Math.floorMod(local, length);
    boolean clocksChanged = zone.toLocal(time - excess) != local - excess;
    return clocksChanged
        ? Dates.micros(zone.at(time).truncatedTo(unit).toInstant())
        : time - excess;
  }
}
