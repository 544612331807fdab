package dev.spindle.core.settings;

import dev.spindle.core.common.SpindleException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** An application's settings. Immutable. */
public final class Settings {
  private final Map<String, String> values;

  public Settings(Map<String, String> values) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  /** Returns the given value or else the default. Without either, the user is told to set it. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new SpindleException(setting.key() + " is not set. " + setting.help()));
  }

  /** Returns the given value or else the default, if there is one. */
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable(values.getOrDefault(setting.key(), setting.defaultText()))
        .map(setting::parse);
  }

  public Settings with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new Settings(changed);
  }

  /** Returns the settings whose keys start with {@code prefix}, without it. */
  public Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  public Map<String, String> asMap() {
    return values;
  }
}
