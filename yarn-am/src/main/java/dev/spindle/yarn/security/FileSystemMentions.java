package dev.spindle.yarn.security;

import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.KerberosSettings;
import dev.spindle.yarn.program.Program;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the Kerberized file systems that a submit names, so that nobody has to list them. */
public final class FileSystemMentions {
  private static final Pattern FILE_SYSTEM =
      Pattern.compile("(?<![\\w+.-])(hdfs|s?webhdfs|viewfs|ofs)://[\\w.-]+(:[0-9]{1,5})?");
  private static final Pattern KEYS_WITH_PATHS =
      Pattern.compile(
          "spark\\.((yarn\\.dist\\.)?(jars|files|archives)|eventLog\\.dir|checkpoint\\.dir)");

  private FileSystemMentions() {}

  /** Notes those of the arguments in a setting, since the settings travel everywhere. */
  public static Settings noteIn(Program program) {
    Settings settings = program.settings();
    String key = KerberosSettings.MENTIONED_FILE_SYSTEMS.key();
    if (settings.asMap().containsKey(key)) {
      return settings;
    }
    Set<String> found = new TreeSet<>();
    program.arguments().forEach(argument -> find(argument, found));
    return found.isEmpty() ? settings : settings.with(key, String.join(",", found));
  }

  static Set<String> in(Settings settings) {
    Set<String> found = new TreeSet<>(settings.get(KerberosSettings.MENTIONED_FILE_SYSTEMS));
    settings
        .asMap()
        .forEach(
            (key, value) -> {
              if (KEYS_WITH_PATHS.matcher(key).matches()) {
                find(value, found);
              }
            });
    return found;
  }

  private static void find(String text, Set<String> found) {
    if (text.contains("://")) {
      FILE_SYSTEM.matcher(text).results().forEach(match -> found.add(match.group()));
    }
  }
}
