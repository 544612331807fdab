package dev.spindle.api.context;

import dev.spindle.core.settings.SettingType;
import java.time.Duration;

/** Reads a program's own settings, failing with the exceptions that Spark's getters throw. */
public final class SettingValues {
  private SettingValues() {}

  /** Whether tasks run in the driver's JVM. */
  public static boolean isLocalMaster(String master) {
    return master.equals("local") || master.startsWith("local[");
  }

  public static int toInt(String key, String text) {
    return parse(key, text, new SettingType<>("a whole number", Integer::valueOf));
  }

  public static long toLong(String key, String text) {
    return parse(key, text, new SettingType<>("a whole number", Long::valueOf));
  }

  public static double toDouble(String key, String text) {
    return parse(key, text, new SettingType<>("a number", Double::valueOf));
  }

  public static boolean toBoolean(String key, String text) {
    return parse(key, text, SettingType.BOOLEAN);
  }

  /** Returns whole units, which are also what a bare number counts. */
  public static long toSize(String key, String text, String unit) {
    SettingType<Long> size = SettingType.bytes(unit);
    return parse(key, text, size) / size.parser().apply("1");
  }

  /** Returns whole units, which are also what a bare number counts. It may be negative. */
  public static long toTime(String key, String text, String unit) {
    SettingType<Duration> time = SettingType.duration(unit);
    SettingType<Duration> signed =
        new SettingType<>(
            time.description(),
            value ->
                value.startsWith("-")
                    ? time.parser().apply(value.substring(1)).negated()
                    : time.parser().apply(value));
    return parse(key, text, signed).dividedBy(time.parser().apply("1"));
  }

  private static <T> T parse(String key, String text, SettingType<T> type) {
    try {
      return type.parser().apply(text.strip());
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new NumberFormatException(
          "%s is '%s'; expected %s.".formatted(key, text, type.description()));
    }
  }
}
