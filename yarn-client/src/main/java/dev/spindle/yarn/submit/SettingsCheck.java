package dev.spindle.yarn.submit;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Setting;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.settings.ExecutorSettings;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.files.FileSettings;
import dev.spindle.yarn.program.DriverSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Refuses bad values, and words the one warning about settings that mean nothing here. */
final class SettingsCheck {
  /** These declare all that most commands give, which spares loading the others. */
  private static final List<Class<?>> USUAL_OWNERS =
      List.of(
          CoreSettings.class,
          DriverSettings.class,
          ExecutorSettings.class,
          FileSettings.class,
          YarnSettings.class);

  /** Passed on as they are, moot in our own event log, or added by Oozie and Livy to every job. */
  private static final List<String> QUIET_PREFIXES =
      List.of(
          "spark.hadoop.",
          ExecutorSettings.ENVIRONMENT_PREFIX,
          YarnSettings.MASTER_ENVIRONMENT_PREFIX,
          "spark.eventLog.",
          "spark.livy.",
          "spark.oozie.",
          "spark.yarn.jar",
          "spark.yarn.security.");

  private static final int MOST_TYPOS = 2;

  private final Supplier<List<Class<?>>> allOwners;

  SettingsCheck(Supplier<List<Class<?>>> allOwners) {
    this.allOwners = allOwners;
  }

  static boolean reachesPrograms(String key) {
    return key.startsWith("spark.") || key.startsWith("spindle.");
  }

  /** Returns the warning, if one is due. */
  Optional<String> check(Settings settings) {
    Set<String> known = parseDeclared(USUAL_OWNERS, settings);
    if (!unknown(settings, known).isEmpty()) {
      known.addAll(parseDeclared(allOwners.get(), settings));
    }
    List<String> unknown = unknown(settings, known);
    if (unknown.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        unknown.stream()
            .map(key -> key + remark(key, known))
            .collect(Collectors.joining(", ", "These settings have no effect on Spindle: ", ".")));
  }

  private static Set<String> parseDeclared(List<Class<?>> owners, Settings settings) {
    Set<String> keys = new TreeSet<>();
    for (Class<?> owner : owners) {
      for (Setting<?> setting : SettingDeclarations.in(owner)) {
        keys.add(setting.key());
        if (settings.asMap().containsKey(setting.key())) {
          settings.find(setting);
        }
      }
    }
    return keys;
  }

  private static List<String> unknown(Settings settings, Set<String> known) {
    return settings.asMap().keySet().stream()
        .filter(key -> !known.contains(key) && QUIET_PREFIXES.stream().noneMatch(key::startsWith))
        .toList();
  }

  private static String remark(String key, Set<String> known) {
    Optional<String> meant = nearest(key, known).or(() -> nearest("spark." + key, known));
    if (meant.isPresent()) {
      return " (did you mean " + meant.get() + "?)";
    }
    return reachesPrograms(key) ? "" : " (Hadoop's start with spark.hadoop.)";
  }

  private static Optional<String> nearest(String key, Set<String> known) {
    String lowerCase = key.toLowerCase(Locale.ROOT);
    Function<String, Integer> typos =
        other ->
            LevenshteinDistance.getDefaultInstance()
                .apply(lowerCase, other.toLowerCase(Locale.ROOT));
    return known.stream()
        .min(Comparator.comparing(typos))
        .filter(best -> typos.apply(best) <= MOST_TYPOS);
  }
}
