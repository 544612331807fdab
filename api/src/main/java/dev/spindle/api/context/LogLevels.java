package dev.spindle.api.context;

import java.util.Locale;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/** Changes how much this JVM logs. */
public final class LogLevels {
  private LogLevels() {}

  public static void set(String name) {
    Level level = Level.getLevel(name.toUpperCase(Locale.ROOT));
    if (level == null) {
      throw new IllegalArgumentException(
          "There is no log level '"
              + name
              + "'. Use ALL, TRACE, DEBUG, INFO, WARN, ERROR, FATAL or OFF.");
    }
    Configurator.setRootLevel(level);
    // The default configuration gives these two their own levels, which the root's would not reach.
    Configurator.setLevel("dev.spindle", level);
    Configurator.setLevel(
        "org.apache.hadoop", level.isMoreSpecificThan(Level.WARN) ? level : Level.WARN);
  }
}
