package dev.spindle.sql.function.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spindle.core.codec.ByteOutput;
import dev.spindle.sql.type.AnalysisFailure;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A datetime pattern in Spark's letters, such as {@code yyyy-MM-dd HH:mm}. */
public final class DatePattern implements Serializable {
  /** The fields of a numeric pattern, which is read and written without a formatter. */
  private static final String NUMERIC_LETTERS = "yMdHms";

  private static final int YEAR_WIDTH = 4;
  private static final int MICROS_WIDTH = 6;

  /** A letter that is repeated, or if {@code literal} one character. */
  private record Run(char letter, int count, boolean literal) implements Serializable {}

  private final String pattern;
  private final boolean parsing;
  private final Run[] runs;
  private final boolean numeric;
  private transient @Nullable DateTimeFormatter formatter;

  /** Some letters can be written but not read, and so are refused if {@code parsing}. */
  public DatePattern(String pattern, boolean parsing) {
    this.pattern = pattern;
    this.parsing = parsing;
    this.runs = split();
    this.numeric = isNumeric();
    if (!numeric) {
      this.formatter = build();
    }
  }

  /** Returns microseconds or {@link Dates#INVALID}. A zone in the text counts if {@code zoned}. */
  public long parse(byte[] data, int start, int length, Zone zone, boolean zoned) {
    long local = numeric ? parseNumeric(data, start, start + length) : Dates.INVALID;
    if (local != Dates.INVALID) {
      return zone.toInstant(local);
    } else if (numeric && length <= pattern.length() && pattern.indexOf('\'') < 0) {
      // Only a longer year or a letter in the other case could still match.
      return Dates.INVALID;
    }
    try {
      TemporalAccessor parsed = formatter().parse(new String(data, start, length, UTF_8));
      local = Dates.micros(date(parsed).atTime(time(parsed)));
      ZoneId written = zoned ? parsed.query(TemporalQueries.zone()) : null;
      return written == null ? zone.toInstant(local) : Zone.toInstant(local, written);
    } catch (DateTimeException | ArithmeticException e) {
      return Dates.INVALID;
    }
  }

  public void write(long micros, Zone zone, ByteOutput out) {
    long local = zone.toLocal(micros);
    LocalDate date = LocalDate.ofEpochDay(Dates.dayOf(local));
    if (!numeric
        || date.getYear() < 0
        || date.getYear() > 9999
        || (local - micros) % Dates.MINUTE != 0) {
      Utf8.write(formatter().format(zone.at(micros)), out);
      return;
    }
    long time = Math.floorMod(local, Dates.DAY);
    for (Run run : runs) {
      int width = run.count();
      switch (run.literal() ? '\'' : run.letter()) {
        case '\'' -> out.writeByte(run.letter());
        case 'y' -> NumberText.writeDigits(date.getYear(), width, out);
        case 'M' -> NumberText.writeDigits(date.getMonthValue(), width, out);
        case 'd' -> NumberText.writeDigits(date.getDayOfMonth(), width, out);
        case 'H' -> NumberText.writeDigits(time / Dates.HOUR, width, out);
        case 'm' -> NumberText.writeDigits(time / Dates.MINUTE % 60, width, out);
        case 's' -> NumberText.writeDigits(time / Dates.SECOND % 60, width, out);
        case 'S' ->
            NumberText.writeDigits(
                time % Dates.SECOND / Decimals.powerOfTen(MICROS_WIDTH - width), width, out);
        case 'X' -> writeOffset((local - micros) / Dates.MINUTE, out);
        default -> {
          // What lies between brackets is always written.
        }
      }
    }
  }

  private static void writeOffset(long minutes, ByteOutput out) {
    out.writeByte(minutes == 0 ? 'Z' : minutes < 0 ? '-' : '+');
    if (minutes != 0) {
      NumberText.writeDigits(Math.abs(minutes) / 60, 2, out);
      out.writeByte(':');
      NumberText.writeDigits(Math.abs(minutes) % 60, 2, out);
    }
  }

  private long parseNumeric(byte[] data, int start, int end) {
    int[] fields = {1970, 1, 1, 0, 0, 0};
    int at = start;
    for (Run run : runs) {
      if (at + run.count() > end || (run.literal() && data[at++] != run.letter())) {
        return Dates.INVALID;
      } else if (!run.literal()) {
        int value = 0;
        for (int i = 0; i < run.count(); i++) {
          int digit = data[at++] - '0';
          if (digit < 0 || digit > 9) {
            return Dates.INVALID;
          }
          value = value * 10 + digit;
        }
        fields[NUMERIC_LETTERS.indexOf(run.letter())] = value;
      }
    }
    return at < end
        ? Dates.INVALID
        : Dates.at(
            Dates.day(fields[0], fields[1], fields[2]),
            Dates.time(fields[3], fields[4], fields[5]));
  }

  private boolean isNumeric() {
    Set<Character> seen = new HashSet<>();
    int depth = 0;
    for (Run run : runs) {
      boolean plain =
          switch (run.literal() ? '\'' : run.letter()) {
            case '\'' -> run.letter() < 0x80;
            case 'y' -> run.count() == YEAR_WIDTH && seen.add('y');
            case 'M', 'd', 'H', 'm', 's' -> run.count() == 2 && seen.add(run.letter());
            case 'S' -> !parsing && run.count() <= MICROS_WIDTH;
            case 'X' -> !parsing && run.count() == 3;
            case '[', ']' -> {
              depth += run.letter() == '[' ? run.count() : -run.count();
              yield !parsing && depth >= 0;
            }
            default -> false;
          };
      if (!plain) {
        return false;
      }
    }
    return true;
  }

  private static LocalDate date(TemporalAccessor parsed) {
    LocalDate whole = parsed.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = field(parsed, ChronoField.YEAR, 1970);
    if (parsed.isSupported(ChronoField.DAY_OF_YEAR)) {
      return LocalDate.ofYearDay(year, parsed.get(ChronoField.DAY_OF_YEAR));
    }
    return LocalDate.of(
        year,
        field(parsed, ChronoField.MONTH_OF_YEAR, 1),
        field(parsed, ChronoField.DAY_OF_MONTH, 1));
  }

  private static LocalTime time(TemporalAccessor parsed) {
    LocalTime whole = parsed.query(TemporalQueries.localTime());
    if (whole != null) {
      return whole;
    }
    int hour =
        field(parsed, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(parsed, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(parsed, ChronoField.HOUR_OF_DAY, hour),
        field(parsed, ChronoField.MINUTE_OF_HOUR, 0),
        field(parsed, ChronoField.SECOND_OF_MINUTE, 0),
        field(parsed, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? parsed.get(field) : otherwise;
  }

  private Run[] split() {
    List<Run> found = new ArrayList<>();
    boolean quoted = false;
    int at = 0;
    while (at < pattern.length()) {
      char letter = pattern.charAt(at);
      int count = 1;
      if (pattern.startsWith("''", at)) {
        found.add(new Run(letter, 1, true));
        count = 2;
      } else if (letter == '\'') {
        quoted = !quoted;
      } else if (!quoted
          && letter < 0x80
          && (Character.isLetter(letter) || "[]{}#".indexOf(letter) >= 0)) {
        while (at + count < pattern.length() && pattern.charAt(at + count) == letter) {
          count++;
        }
        found.add(new Run(letter, count, false));
      } else {
        found.add(new Run(letter, 1, true));
      }
      at += count;
    }
    if (quoted) {
      throw refusal("A quote is not closed.");
    }
    return found.toArray(new Run[0]);
  }

  private DateTimeFormatter formatter() {
    DateTimeFormatter known = formatter;
    if (known == null) {
      known = build();
      formatter = known;
    }
    return known;
  }

  private DateTimeFormatter build() {
    boolean hasEra = Arrays.stream(runs).anyMatch(run -> run.letter() == 'G' && !run.literal());
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      for (Run run : runs) {
        char letter = run.letter();
        if (run.literal()) {
          builder.appendLiteral(letter);
        } else if ("YWwuec".indexOf(letter) >= 0) {
          throw refusal(
              "Letters that count weeks, like "
                  + letter
                  + ", are not supported. The year is y, and the day's name is E.");
        } else if ("ABnNp".indexOf(letter) >= 0 || (parsing && "EFqQ".indexOf(letter) >= 0)) {
          throw refusal("The letter " + letter + " is not supported here.");
        } else if (("GMLEQq".indexOf(letter) >= 0 && run.count() > 4)
            || (letter == 'y' && run.count() > 6)) {
          throw refusal("The letter " + letter + " is repeated too often.");
        } else if (letter == 'S') {
          builder.appendFraction(
              ChronoField.NANO_OF_SECOND, parsing ? 1 : run.count(), run.count(), false);
        } else {
          builder.appendPattern(
              String.valueOf(letter == 'y' && !hasEra ? 'u' : letter).repeat(run.count()));
        }
      }
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw refusal(e.getMessage() + ". Put plain text in single quotes.");
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  private AnalysisFailure refusal(String reason) {
    return new AnalysisFailure("The datetime pattern '" + pattern + "' is not valid. " + reason);
  }
}
