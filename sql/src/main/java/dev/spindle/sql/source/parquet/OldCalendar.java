package dev.spindle.sql.source.parquet;

import dev.spindle.sql.function.value.Dates;
import dev.spindle.sql.function.value.Zone;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;

/**
 * Spark 2, and later ones when told to, count days before October 1582 by the Julian calendar and
 * know no local mean time before 1900. Such values are moved so that they show the date and time
 * that their writer saw.
 *
 * @param inDates whether that holds for dates and INT64 timestamps
 */
record OldCalendar(boolean inDates, boolean inInt96, ZoneId zone) implements Serializable {
  static final String VERSION_KEY = "org.apache.spark.version";

  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long YEAR_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * Dates.DAY;
  private static final long MICROS_PER_MILLI = 1000;

  /** A file's own calendar. This one holds for files that Spark did not write, which do not say. */
  OldCalendar of(Map<String, String> metadata) {
    String version = metadata.get(VERSION_KEY);
    if (version == null) {
      return this;
    }
    String written = metadata.get("org.apache.spark.timeZone");
    return new OldCalendar(
        metadata.containsKey("org.apache.spark.legacyDateTime") || version.matches("[12]\\..*"),
        metadata.containsKey("org.apache.spark.legacyINT96")
            || version.matches("([12]|3\\.0)\\..*"),
        written == null ? zone : Zone.parse(written));
  }

  static long day(long stored) {
    return stored >= FIRST_GREGORIAN_DAY
        ? stored
        : shown(stored * Dates.DAY, ZoneOffset.UTC).toLocalDate().toEpochDay();
  }

  long micros(long stored) {
    return stored >= YEAR_1900
        ? stored
        : Dates.micros(shown(stored, zone).atZone(zone).toInstant());
  }

  private static LocalDateTime shown(long micros, ZoneId zone) {
    Calendar old = new GregorianCalendar(TimeZone.getTimeZone(zone));
    old.setTimeInMillis(Math.floorDiv(micros, MICROS_PER_MILLI));
    int year =
        old.get(Calendar.ERA) == GregorianCalendar.BC
            ? 1 - old.get(Calendar.YEAR)
            : old.get(Calendar.YEAR);
    // Days are added, since the Julian calendar has leap days that the Gregorian one lacks.
    return LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1)
        .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1)
        .atTime(old.get(Calendar.HOUR_OF_DAY), old.get(Calendar.MINUTE), old.get(Calendar.SECOND))
        .plusNanos(Math.floorMod(micros, Dates.SECOND) * PlainValues.NANOS_PER_MICRO);
  }
}
