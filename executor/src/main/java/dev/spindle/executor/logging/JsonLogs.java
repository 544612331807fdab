package dev.spindle.executor.logging;

import dev.spindle.core.event.EventSettings;
import dev.spindle.core.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.ConsoleAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.layout.template.json.JsonTemplateLayout;

/** Turns this JVM's console logging into one JSON object for each line. */
public final class JsonLogs {
  private static final String APPENDER = "spindle-json";
  private static final String TEMPLATE =
      """
      {
        "ts": {"$resolver": "timestamp", "pattern": {"format": "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", "timeZone": "UTC"}},
        "level": {"$resolver": "level", "field": "name"},
        "msg": {"$resolver": "message", "stringified": true},
        "context": {"$resolver": "mdc"},
        "exception": {"$resolver": "exception", "field": "stackTrace", "stackTrace": {"stringified": true}},
        "logger": {"$resolver": "logger", "field": "name"}
      }
      """;

  private JsonLogs() {}

  public static void applyIfWanted(Settings settings) {
    if (settings.get(EventSettings.JSON_LOGS)) {
      Switch.apply(LoggerContext.getContext(false).getConfiguration());
    }
  }

  /** A class of its own, so that the layout is loaded only by those who want it. */
  static final class Switch {
    private Switch() {}

    /** Appenders that write elsewhere keep the layout that their owner gave them. */
    static synchronized void apply(Configuration config) {
      if (config.getAppenders().containsKey(APPENDER)) {
        return;
      }
      Appender json =
          ConsoleAppender.newBuilder()
              .setName(APPENDER)
              .setTarget(ConsoleAppender.Target.SYSTEM_ERR)
              .setLayout(
                  JsonTemplateLayout.newBuilder()
                      .setConfiguration(config)
                      .setEventTemplate(TEMPLATE)
                      .build())
              .build();
      json.start();
      config.addAppender(json);
      List<LoggerConfig> loggers = new ArrayList<>(config.getLoggers().values());
      loggers.add(config.getRootLogger());
      for (LoggerConfig logger : loggers) {
        for (Appender old : logger.getAppenders().values()) {
          if (old instanceof ConsoleAppender && !old.equals(json)) {
            logger.addAppender(json, null, null);
            logger.removeAppender(old.getName());
          }
        }
      }
    }
  }
}
