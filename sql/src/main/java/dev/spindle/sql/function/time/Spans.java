package dev.spindle.sql.function.time;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.expression.Literal;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Prepared;
import dev.spindle.sql.function.kernel.Kernels;
import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Zone;
import dev.spindle.sql.type.AnalysisFailure;
import dev.spindle.sql.type.Type;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Moves dates and timestamps, and measures the time between them. */
public final class Spans {
  public static final String SIGNATURES =
      """
      date_add dateadd(date, INT/SMALLINT/TINYINT/STRING)
      date_sub(date, INT/SMALLINT/TINYINT/STRING)
      datediff date_diff(date, date)
      add_months(date, int)
      months_between(timestamp, timestamp, boolean=true)
      last_day(date)
      next_day(date, string)
      timestampadd(string, bigint, timestamp/timestamp_ntz)
      timestampdiff(string, timestamp, timestamp)
      from_utc_timestamp(timestamp, string)
      to_utc_timestamp(timestamp, string)
      convert_timezone(string, string/timestamp_ntz/timestamp/date, timestamp_ntz/timestamp/date/string?)
      make_dt_interval(int=0, int=0, int=0, numeric=0)
      make_ym_interval(int=0, int=0)
      """;

  private static final int DAYS_IN_A_MONTH = 31;

  private Spans() {}

  public static Expression bind(Invocation call) {
    return switch (call.name()) {
      case "date_add" ->
          call.cast(1, Type.INT)
              .returning(Type.DATE, Kernels.ofLongs((day, days) -> Dates.checkedDay(day + days)));
      case "date_sub" ->
          call.cast(1, Type.INT)
              .returning(Type.DATE, Kernels.ofLongs((day, days) -> Dates.checkedDay(day - days)));
      case "datediff" ->
          call.returning(Type.INT, Kernels.ofLongs((end, start) -> Math.toIntExact(end - start)));
      case "add_months" ->
          call.returning(
              Type.DATE,
              Kernels.ofLongs(
                  (day, months) ->
                      Dates.checkedDay(LocalDate.ofEpochDay(day).plusMonths(months).toEpochDay())));
      case "months_between" -> {
        Zone zone = new Zone(call.zone());
        yield call.returning(
            Type.DOUBLE,
            Kernels.toDouble(
                in -> monthsBetween(in.number(0), in.number(1), in.number(2) != 0, zone)));
      }
      case "last_day" ->
          call.returning(
              Type.DATE, Kernels.ofLong(day -> day + daysLeftInMonth(LocalDate.ofEpochDay(day))));
      case "next_day" -> {
        Prepared<Integer> weekday = new Prepared<>(call, 1, Spans::weekday);
        yield call.returning(
            Type.DATE,
            true,
            Kernels.toLong(
                in ->
                    in.number(0)
                        + 1
                        + Math.floorMod(weekday.get(in) - Fields.weekday(in.number(0) + 1), 7)));
      }
      case "timestampadd", "timestampdiff" -> byUnit(call);
      case "from_utc_timestamp" -> {
        Prepared<Zone> zone = zone(call, 1);
        yield call.returning(
            Type.TIMESTAMP, Kernels.toLong(in -> zone.get(in).toLocal(in.number(0))));
      }
      case "to_utc_timestamp" -> {
        Prepared<Zone> zone = zone(call, 1);
        yield call.returning(
            Type.TIMESTAMP, Kernels.toLong(in -> zone.get(in).toInstant(in.number(0))));
      }
      case "convert_timezone" ->
          convert(
              (call.count() == 3
                      ? call
                      : call.with(Literal.of(call.zone().getId()), call.get(0), call.get(1)))
                  .cast(1, Type.STRING)
                  .cast(2, Type.TIMESTAMP_NTZ));
      case "make_dt_interval" ->
          call.cast(3, Type.decimal(18, 6))
              .returning(
                  Type.DAY_TIME_INTERVAL,
                  Kernels.toLong(
                      in -> {
                        long minutes = (in.number(0) * 24 + in.number(1)) * 60 + in.number(2);
                        return Math.addExact(
                            Math.multiplyExact(minutes, Dates.MINUTE), in.number(3));
                      }));
      case "make_ym_interval" ->
          call.returning(
              Type.YEAR_MONTH_INTERVAL,
              Kernels.ofLongs((years, months) -> Math.toIntExact(years * 12 + months)));
      default -> throw call.unknown();
    };
  }

  static Prepared<Zone> zone(Invocation call, int index) {
    return new Prepared<>(
        call,
        index,
        name -> {
          try {
            return new Zone(Zone.parse(name));
          } catch (DateTimeException e) {
            throw new AnalysisFailure(
                "There is no time zone '"
                    + name
                    + "'. Give a region such as Europe/Paris, or an offset such as +01:00.");
          }
        });
  }

  private static Expression convert(Invocation call) {
    Prepared<Zone> source = zone(call, 0);
    Prepared<Zone> target = zone(call, 1);
    return call.returning(
        Type.TIMESTAMP_NTZ,
        Kernels.toLong(in -> target.get(in).toLocal(source.get(in).toInstant(in.number(2)))));
  }

  private static int daysLeftInMonth(LocalDate date) {
    return date.lengthOfMonth() - date.getDayOfMonth();
  }

  /** Is whole between the same days of their months, or their last days. */
  private static double monthsBetween(long end, long start, boolean rounded, Zone zone) {
    LocalDate last = LocalDate.ofEpochDay(zone.dayOf(end));
    LocalDate first = LocalDate.ofEpochDay(zone.dayOf(start));
    double months =
        (last.getYear() - first.getYear()) * 12.0 + last.getMonthValue() - first.getMonthValue();
    int days = last.getDayOfMonth() - first.getDayOfMonth();
    if (days == 0 || (daysLeftInMonth(last) == 0 && daysLeftInMonth(first) == 0)) {
      return months;
    }
    long seconds =
        TimeUnit.DAYS.toSeconds(days)
            + (end - zone.startOf(last.toEpochDay())) / Dates.SECOND
            - (start - zone.startOf(first.toEpochDay())) / Dates.SECOND;
    double exact = months + (double) seconds / (double) TimeUnit.DAYS.toSeconds(DAYS_IN_A_MONTH);
    return rounded ? (double) Math.round(exact * 1e8) / 1e8 : exact;
  }

  private static int weekday(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(upper)
          || ((upper.length() == 2 || upper.length() == 3) && day.name().startsWith(upper))) {
        return day.getValue() - 1;
      }
    }
    throw new AnalysisFailure(
        "'" + name + "' is not a day of the week, such as Monday, Mon or Mo.");
  }

  private static Expression byUnit(Invocation call) {
    String name = call.constantText(0).toUpperCase(Locale.ROOT);
    int multiple = name.equals("QUARTER") ? 3 : 1;
    ChronoUnit unit =
        switch (name) {
          case "MICROSECOND" -> ChronoUnit.MICROS;
          case "MILLISECOND" -> ChronoUnit.MILLIS;
          case "SECOND", "MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "YEAR" ->
              ChronoUnit.valueOf(name + "S");
          case "DAYOFYEAR" -> ChronoUnit.DAYS;
          case "QUARTER" -> ChronoUnit.MONTHS;
          default -> throw call.failure("knows no unit " + name);
        };
    Zone zone = Zone.of(call.type(2), call.zone());
    if (call.name().equals("timestampdiff")) {
      return call.returning(
          Type.LONG,
          Kernels.toLong(
              in ->
                  unit.between(
                          Dates.local(zone.toLocal(in.number(1))),
                          Dates.local(zone.toLocal(in.number(2))))
                      / multiple));
    }
    return call.returning(
        call.type(2),
        Kernels.toLong(
            in -> {
              long count = Math.multiplyExact(in.number(1), multiple);
              return unit.isDateBased()
                  ? Dates.micros(zone.at(in.number(2)).plus(count, unit).toInstant())
                  : zone.add(
                      in.number(2),
                      Math.multiplyExact(count, TimeUnit.MICROSECONDS.convert(unit.getDuration())));
            }));
  }
}
