package dev.spindle.core.driver;

import dev.spindle.core.scheduler.ExclusionSettings;
import dev.spindle.core.scheduler.SchedulerSettings;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A master that runs tasks in the driver's JVM: {@code local}, {@code local[N]}, {@code local[*]}
 * or {@code local[N,tries]}.
 */
record LocalMaster(int threads, int tries) {
  private static final Pattern FORM =
      Pattern.compile("local(?:\\[\\s*([1-9][0-9]{0,4}|\\*)\\s*(?:,\\s*([1-9][0-9]{0,4})\\s*)?])?");

  static Optional<LocalMaster> parse(String master) {
    Matcher parts = FORM.matcher(master);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String threads = Objects.requireNonNullElse(parts.group(1), "1");
    return Optional.of(
        new LocalMaster(
            threads.equals("*")
                ? Runtime.getRuntime().availableProcessors()
                : Integer.parseInt(threads),
            Integer.parseInt(Objects.requireNonNullElse(parts.group(2), "1"))));
  }

  /**
   * Without a network to cross or machines to lose, neither compression nor retries pay by default,
   * and the one executor must not be excluded.
   */
  Settings withDefaults(Settings settings) {
    Settings tuned =
        settings
            .with(SchedulerSettings.TASK_MAX_FAILURES.key(), String.valueOf(tries))
            .with(ExclusionSettings.ENABLED.key(), "false");
    return tuned.find(CoreSettings.SHUFFLE_COMPRESS).isPresent()
        ? tuned
        : tuned.with(CoreSettings.SHUFFLE_COMPRESS.key(), "false");
  }
}
