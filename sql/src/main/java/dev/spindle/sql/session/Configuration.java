package dev.spindle.sql.session;

import static java.util.Objects.requireNonNull;

import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.sql.physical.SqlSettings;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A session's settings. A value that is wrong is refused as it is set. Thread-safe. */
public final class Configuration {
  private static final List<Setting<?>> DECLARED =
      List.of(
          SessionSettings.TIME_ZONE,
          SessionSettings.JAVA_TIME,
          SessionSettings.PIVOT_MAX_VALUES,
          SessionSettings.ANSI,
          SessionSettings.CASE_SENSITIVE,
          SessionSettings.RETAIN_GROUP_COLUMNS,
          SessionSettings.TIMESTAMP_TYPE,
          SessionSettings.PRECISION_LOSS,
          SessionSettings.TIME_PARSER,
          SqlSettings.SHUFFLE_PARTITIONS,
          SqlSettings.BROADCAST_THRESHOLD);

  /** The engine chooses these by itself, but programs read them and expect Spark's defaults. */
  private static final Map<String, String> NOMINAL =
      Map.of(
          SqlSettings.SHUFFLE_PARTITIONS.key(),
          "200",
          SqlSettings.BROADCAST_THRESHOLD.key(),
          "10485760b");

  private volatile Settings settings;

  Configuration(Settings settings) {
    this.settings = checked(settings);
  }

  public Settings settings() {
    return settings;
  }

  public synchronized void set(String key, String value) {
    settings =
        checked(
            settings.with(
                key, requireNonNull(value, () -> key + " cannot be null. Unset it instead.")));
  }

  public synchronized void unset(String key) {
    Map<String, String> values = new HashMap<>(settings.asMap());
    values.remove(key);
    settings = new Settings(values);
  }

  /** The value that was set, or else the default. */
  public Optional<String> find(String key) {
    return Optional.ofNullable(settings.asMap().getOrDefault(key, NOMINAL.get(key)))
        .or(
            () ->
                key.equals(SessionSettings.TIME_ZONE.key())
                    ? Optional.of(ZoneId.systemDefault().getId())
                    : DECLARED.stream()
                        .filter(setting -> setting.key().equals(key))
                        .findAny()
                        .map(Setting::defaultText));
  }

  private static Settings checked(Settings settings) {
    for (Setting<?> setting : DECLARED) {
      var unused = settings.find(setting);
    }
    return settings;
  }
}
