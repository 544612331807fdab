package dev.spindle.core.event.advice;

import dev.spindle.core.common.Times;
import dev.spindle.core.event.Event;
import java.util.Locale;

/** Phrases that several rules use. */
final class Words {
  private Words() {}

  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  static String nanos(long nanos) {
    return nanos < 1_000_000 ? "under 1 ms" : Times.format(nanos / 1_000_000);
  }

  static String line(Event.RddInfo rdd) {
    return rdd.operation() + " at " + rdd.location();
  }
}
