package dev.spindle.core.settings;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a setting's text becomes a value.
 *
 * @param description completes the sentence "expected ..."
 * @param parser throws {@link IllegalArgumentException} or {@link ArithmeticException} on bad text
 */
public record SettingType<T>(String description, Function<String, T> parser) {
  private static final Pattern AMOUNT = Pattern.compile("([0-9]+) *([a-z]*)");
  private static final Map<String, Long> BYTE_UNITS =
      Map.of(
          "b", 1L, "k", 1L << 10, "kb", 1L << 10, "m", 1L << 20, "mb", 1L << 20, "g", 1L << 30,
          "gb", 1L << 30, "t", 1L << 40, "tb", 1L << 40);
  private static final Map<String, Long> MILLISECOND_UNITS =
      Map.of(
          "ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  public static final SettingType<String> TEXT = new SettingType<>("text", text -> text);

  public static final SettingType<Boolean> BOOLEAN =
      new SettingType<>(
          "true or false", text -> oneOf("true", "false").parser.apply(text).equals("true"));

  public static final SettingType<List<String>> LIST =
      new SettingType<>(
          "a comma-separated list",
          text ->
              Arrays.stream(text.split(","))
                  .map(String::strip)
                  .filter(item -> !item.isEmpty())
                  .toList());

  public static final SettingType<Double> FRACTION =
      new SettingType<>("a number from 0 to 1", text -> Double.parseDouble(text))
          .where(value -> value >= 0 && value <= 1);

  public static SettingType<Integer> atLeast(int least) {
    return new SettingType<>(
            "a whole number, " + least + " or more", text -> Integer.parseInt(text.strip()))
        .where(value -> value >= least);
  }

  /** One of some lower-case words, given in any case. */
  public static SettingType<String> oneOf(String... words) {
    return new SettingType<>(
            String.join(" or ", words), text -> text.strip().toLowerCase(Locale.ROOT))
        .where(List.of(words)::contains);
  }

  /** A size in bytes. A bare number is in {@code bareUnit}, such as {@code "m"}. */
  public static SettingType<Long> bytes(String bareUnit) {
    return new SettingType<>(
        "a size such as 512m or 2g (a bare number is in " + bareUnit + ")",
        text -> amount(text, BYTE_UNITS, bareUnit));
  }

  /** A length of time. A bare number is in {@code bareUnit}, such as {@code "s"}. */
  public static SettingType<Duration> duration(String bareUnit) {
    return new SettingType<>(
        "a time such as 500ms or 2min (a bare number is in " + bareUnit + ")",
        text -> Duration.ofMillis(amount(text, MILLISECOND_UNITS, bareUnit)));
  }

  private SettingType<T> where(Predicate<T> valid) {
    return new SettingType<>(
        description,
        text -> {
          T value = parser.apply(text);
          if (!valid.test(value)) {
            throw new IllegalArgumentException(text);
          }
          return value;
        });
  }

  private static long amount(String text, Map<String, Long> units, String bareUnit) {
    Matcher parts = AMOUNT.matcher(text.strip().toLowerCase(Locale.ROOT));
    Long unit =
        parts.matches() ? units.get(parts.group(2).isEmpty() ? bareUnit : parts.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException(text);
    }
    return Math.multiplyExact(Long.parseLong(parts.group(1)), unit);
  }
}
