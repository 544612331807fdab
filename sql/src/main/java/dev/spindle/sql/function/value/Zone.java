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
  private record Span(long from, long to, long offset) {
    boolean contains(long instant) {
      return instant >= from && instant < to;
    }
  }

  /** A slot stands for about three days, and all of them for 36 years. */
  private static final int SLOT_BITS = 38;

  private static final int SLOTS = 4096;
  private static final int MISSES_WITHOUT_SLOTS = 16;

  /** No change of the clocks skips or repeats times that are further from it than this. */
  private static final long MARGIN = 2 * Dates.DAY;

  private final ZoneId id;

  // Threads may race for these, since any span is right for its own instants.
  private transient @Nullable Span latest;
  private transient @Nullable Span @Nullable [] slots;
  private transient int misses;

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
    return Math.addExact(instant, spanAt(instant).offset());
  }

  /** A skipped time moves forward, and a repeated one is taken the first time. */
  public long toInstant(long local) {
    Span span = spanAt(local);
    long guess = Math.subtractExact(local, span.offset());
    return guess >= span.from() + MARGIN && guess < span.to() - MARGIN
        ? guess
        : toInstant(local, id);
  }

  /** For a zone that serves only once. */
  static long toInstant(long local, ZoneId zone) {
    return zone instanceof ZoneOffset offset
        ? Math.subtractExact(local, offset.getTotalSeconds() * Dates.SECOND)
        : Dates.micros(Dates.local(local).atZone(zone).toInstant());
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

  private Span spanAt(long instant) {
    @Nullable Span[] known = slots;
    int slot = (int) (instant >> SLOT_BITS) & (SLOTS - 1);
    Span span = known == null ? latest : known[slot];
    if (span != null && span.contains(instant)) {
      return span;
    }
    span = find(Dates.instant(instant));
    latest = span;
    if (known != null) {
      known[slot] = span;
    } else if (++misses > MISSES_WITHOUT_SLOTS) {
      slots = new Span[SLOTS];
    }
    return span;
  }

  private Span find(Instant instant) {
    ZoneRules rules = id.getRules();
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    return new Span(
        previous == null ? Long.MIN_VALUE : boundary(previous),
        next == null ? Long.MAX_VALUE : boundary(next),
        rules.getOffset(instant).getTotalSeconds() * Dates.SECOND);
  }

  private static long boundary(ZoneOffsetTransition transition) {
    return TimeUnit.SECONDS.toMicros(transition.toEpochSecond());
  }
}
