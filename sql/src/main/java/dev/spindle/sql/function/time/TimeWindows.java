package dev.spindle.sql.function.time;

import dev.spindle.sql.expression.Expression;
import dev.spindle.sql.function.binding.Invocation;
import dev.spindle.sql.function.binding.Signature;
import dev.spindle.sql.type.Field;
import dev.spindle.sql.type.Type;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spans of fixed length, counted from 1970 in UTC, that hold a time. */
public final class TimeWindows {
  public static final String NAME = "window";

  private static final int MOST_OVERLAPPING = 100_000;
  private static final Pattern PART =
      Pattern.compile(
          "\\G\\s*([+-]?\\d{1,9})\\s+(week|day|hour|minute|second|milli|micro)(?:(?<=i|o)second)?s?\\b");

  private TimeWindows() {}

  /** An array of structs of a start and an end. */
  public static Expression holding(List<Expression> arguments, ZoneId zone) {
    Invocation call =
        new Signature(NAME, "timestamp/timestamp_ntz, string, string?, string?")
            .match(NAME, arguments, zone);
    long length = micros(call, 1);
    long slide = call.count() > 2 ? micros(call, 2) : length;
    long offset = call.count() > 3 ? micros(call, 3) : 0;
    if (slide <= 0 || slide > length || Math.abs(offset) >= slide) {
      throw call.failure(
          "needs a slide above 0 and up to the duration, and a start shorter than the slide");
    } else if (length / slide > MOST_OVERLAPPING) {
      throw call.failure("would put each row in more than " + MOST_OVERLAPPING + " windows");
    }
    Type span =
        Type.struct(
            List.of(new Field("start", call.type(0), true), new Field("end", call.type(0), true)));
    return call.mapping(
        Type.array(span, false),
        in -> {
          long time = in.number(0);
          List<Object[]> spans = new ArrayList<>();
          for (long passed = Math.floorMod(time - offset, slide);
              passed < length;
              passed += slide) {
            spans.add(new Object[] {time - passed, Math.addExact(time - passed, length)});
          }
          return spans.toArray();
        });
  }

  private static long micros(Invocation call, int index) {
    String given = call.constantText(index);
    String text = given.strip().toLowerCase(Locale.ROOT).replaceFirst("^interval ", "");
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      ChronoUnit unit = ChronoUnit.valueOf(part.group(2).toUpperCase(Locale.ROOT) + "S");
      total = total.plus(unit.getDuration().multipliedBy(Long.parseLong(part.group(1))));
    }
    if (end == 0 || end < text.length()) {
      throw call.failure(
          "takes durations such as '1 hour 30 minutes', in weeks down to microseconds, but not '"
              + given
              + "'");
    }
    return TimeUnit.MICROSECONDS.convert(total);
  }
}
