package dev.spindle.core.settings;

import dev.spindle.core.common.SpindleException;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a setting.
 *
 * @param defaultText null where the setting is optional, or where {@code help} says how the default
 *     is worked out
 */
public record Setting<T>(
    String key, SettingType<T> type, @Nullable String defaultText, String help) {
  T parse(String text) {
    try {
      return type.parser().apply(text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new SpindleException(
          "%s is '%s'; expected %s.".formatted(key, text, type.description()));
    }
  }
}
