package dev.spindle.sql.function.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;

/** The calendar, on days and microseconds since 1970. It is Gregorian in all years. */
public final class Dates {
  public static final long SECOND = 1_000_000;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** What stands for a day or time that does not exist. */
  public static final long INVALID = Long.MIN_VALUE;

  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;

  private Dates() {}

  public static long micros(Instant instant) {
    return micros(instant.getEpochSecond(), instant.getNano());
  }

  public static long micros(LocalDateTime time) {
    return micros(time.toInstant(ZoneOffset.UTC));
  }

  private static long micros(long seconds, int nanos) {
    return Math.addExact(Math.multiplyExact(seconds, SECOND), nanos / 1000);
  }

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, SECOND), Math.floorMod(micros, SECOND) * 1000);
  }

  public static LocalDateTime local(long micros) {
    return LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC);
  }

  public static long dayOf(long localMicros) {
    return Math.floorDiv(localMicros, DAY);
  }

  /** The day, or {@link #INVALID}. */
  public static long day(long year, long month, long dayOfMonth) {
    if (month < 1
        || month > 12
        || dayOfMonth < 1
        || (dayOfMonth > 28 && dayOfMonth > Month.of((int) month).length(Year.isLeap(year)))) {
      return INVALID;
    }
    // Years that start in March have the leap day last.
    long marchYear = month <= 2 ? year - 1 : year;
    long yearOfEra = Math.floorMod(marchYear, 400);
    long dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + dayOfMonth - 1;
    long day =
        Math.floorDiv(marchYear, 400) * DAYS_IN_400_YEARS
            + yearOfEra * 365
            + yearOfEra / 4
            - yearOfEra / 100
            + dayOfYear
            - DAYS_FROM_MARCH_OF_YEAR_0;
    return day == (int) day ? day : INVALID;
  }

  /** Refuses a day that is too far from 1970 for a date. */
  public static long checkedDay(long day) {
    if (day != (int) day) {
      throw new ArithmeticException("A date cannot be " + day + " days from 1970-01-01.");
    }
    return day;
  }

  /** The time of day, or {@link #INVALID}. */
  public static long time(long hour, long minute, long second) {
    return hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59
        ? INVALID
        : hour * HOUR + minute * MINUTE + second * SECOND;
  }

  /** Joins a day and a time of day, or returns {@link #INVALID} if either is or it is too far. */
  public static long at(long day, long time) {
    return day == INVALID || time == INVALID || Math.abs(day) >= Long.MAX_VALUE / DAY
        ? INVALID
        : day * DAY + time;
  }
}
