package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * Reads {@code 2024-03-09 14:05:00.25+01:00}, or a part of it from its start. A method returns
 * {@link Dates#INVALID} for other text.
 */
final class DateScanner {
  private final byte[] data;
  private final int end;
  private int at;
  private boolean hasDayOfMonth;

  DateScanner(byte[] data, int from, int to) {
    this.data = data;
    this.at = Utf8.trimStart(data, from, to);
    this.end = Utf8.trimEnd(data, at, to);
  }

  /** Ignores whatever follows a whole date and a space or T. */
  long date() {
    long day = day(7);
    return at == end || takeSeparator() ? day : Dates.INVALID;
  }

  /** Unless {@code zoned}, a zone in the text is ignored. A time alone is one of today. */
  long timestamp(Zone session, boolean zoned) {
    boolean timeAlone = zoned && (take('T') || isAt(1, ':') || isAt(2, ':'));
    long day = timeAlone ? 0 : day(6);
    long time = 0;
    if (timeAlone || at < end) {
      time = timeAlone || takeSeparator() ? time() : Dates.INVALID;
    }
    long local = Dates.at(day, time);
    if (local == Dates.INVALID) {
      return local;
    }
    ZoneId written;
    try {
      written = at == end ? null : Zone.parse(new String(data, at, end - at, UTF_8).trim());
    } catch (DateTimeException e) {
      return Dates.INVALID;
    }
    if (timeAlone) {
      local += LocalDate.now(written == null ? session.id() : written).toEpochDay() * Dates.DAY;
    }
    if (written == null || !zoned) {
      return session.toInstant(local);
    }
    return Zone.toInstant(local, written);
  }

  private long day(int maxYearDigits) {
    boolean negative = !take('+') && take('-');
    int year = number(4, maxYearDigits);
    int month = 1;
    int dayOfMonth = 1;
    if (take('-')) {
      month = number(1, 2);
      hasDayOfMonth = take('-');
      dayOfMonth = hasDayOfMonth ? number(1, 2) : 1;
    }
    return year < 0 ? Dates.INVALID : Dates.day(negative ? -year : year, month, dayOfMonth);
  }

  /** Only a time with seconds may be followed by anything. */
  private long time() {
    int hour = number(1, 2);
    int minute = take(':') ? number(1, 2) : 0;
    if (!take(':')) {
      return at == end ? Dates.time(hour, minute, 0) : Dates.INVALID;
    }
    long time = Dates.time(hour, minute, number(1, 2));
    if (time != Dates.INVALID && take('.')) {
      for (long unit = Dates.SECOND / 10; isDigit(); unit /= 10) {
        time += (data[at++] - '0') * unit;
      }
    }
    return time;
  }

  /** Returns -1 for too few or too many digits. */
  private int number(int minDigits, int maxDigits) {
    int start = at;
    int value = 0;
    while (isDigit()) {
      value = value * 10 + data[at++] - '0';
    }
    return at - start < minDigits || at - start > maxDigits ? -1 : value;
  }

  private boolean isDigit() {
    return at < end && data[at] >= '0' && data[at] <= '9';
  }

  private boolean isAt(int ahead, char wanted) {
    return at + ahead < end && data[at + ahead] == wanted;
  }

  private boolean takeSeparator() {
    return hasDayOfMonth && (take(' ') || take('T'));
  }

  private boolean take(char wanted) {
    boolean found = isAt(0, wanted);
    at += found ? 1 : 0;
    return found;
  }
}
