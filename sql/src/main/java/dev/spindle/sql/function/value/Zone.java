package dev.spindle.sql.function.value;

import dev.spindle.sql.type.Kind;
import dev.spindle.sql.type.Type;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Converts between instants and the local times of a zone, both in microseconds. */
public final class Zone implements Serializable {
  public static final Zone UTC = new Zone(ZoneOffset.UTC);

  /** The instants between two changes of the clocks. */
  private record Span(long from, long to, long offset) {}

  private final ZoneId id;

  /** Threads may race for this, since any span is right for its own instants. */
  private transient @Nullable Span latest;

  public Zone(ZoneId id) {
    this.id = id;
  }

  /** The zone in which a type's values are shown: only timestamps have one. */
  public static Zone of(Type type, ZoneId session) {
    return type.kind() == Kind.TIMESTAMP ? new Zone(session) : UTC;
  }

  /** Reads a region, an abbreviation, or an offset whose hour or minute may have one digit. */
  public static ZoneId parse(String name) {
    boolean padded = name.indexOf(':') < 0 || (name.length() == 6 && name.charAt(3) == ':');
    String id =
        padded
            ? name
            : name.replaceFirst("([+-])(\\d):", "$10$2:")
                .replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
    return ZoneId.of(id, ZoneId.SHORT_IDS);
  }

  public ZoneId id() {
    return id;
  }

  public long toLocal(long instant) {
    Span span = latest;
    if (span == null || instant < span.from() || instant >= span.to()) {
      span = find(instant);
    }
    return Math.addExact(instant, span.offset());
  }

  /** A skipped time moves forward, and a repeated one is taken the first time. */
  public long toInstant(long local) {
    Span span = latest;
    if (span != null) {
      long guess = Math.subtractExact(local, span.offset());
      if (guess >= span.from() + 2 * Dates.DAY && guess < span.to() - 2 * Dates.DAY) {
        return guess;
      }
    }
    long instant = Dates.micros(Dates.local(local).atZone(id).toInstant());
    var unused = find(instant);
    return instant;
  }

  public long dayOf(long instant) {
    return Dates.dayOf(toLocal(instant));
  }

  public long startOf(long day) {
    return toInstant(Math.multiplyExact(day, Dates.DAY));
  }

  /** Whole days are days of the calendar, however long the clocks make them. */
  public long add(long instant, long micros) {
    long days = micros / Dates.DAY;
    long moved = days == 0 ? instant : Dates.micros(at(instant).plusDays(days).toInstant());
    return Math.addExact(moved, micros % Dates.DAY);
  }

  public long addMonths(long instant, long months) {
    return Dates.micros(at(instant).plusMonths(months).toInstant());
  }

  public ZonedDateTime at(long instant) {
    return Dates.instant(instant).atZone(id);
  }

  private Span find(long micros) {
    ZoneRules rules = id.getRules();
    Instant instant = Dates.instant(micros);
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    Span span =
        new Span(
            previous == null ? Long.MIN_VALUE : boundary(previous),
            next == null ? Long.MAX_VALUE : boundary(next),
            rules.getOffset(instant).getTotalSeconds() * Dates.SECOND);
    latest = span;
    return span;
  }

  private static long boundary(ZoneOffsetTransition transition) {
    return TimeUnit.SECONDS.toMicros(transition.toEpochSecond());
  }
}
