package dev.spindle.core.driver;

import dev.spindle.core.cluster.ContainerLogs;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.Secrets;
import dev.spindle.core.settings.Compatibility;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the first event says of the application and its JVM. */
final class ApplicationFacts {
  private static final List<String> PROPERTIES =
      List.of(
          "java.version",
          "java.vendor",
          "java.home",
          "java.vm.name",
          "os.name",
          "os.version",
          "os.arch",
          "user.dir");

  private ApplicationFacts() {}

  static Event.ApplicationStarted of(
      long startTime, String applicationId, String user, Settings settings) {
    Map<String, String> environment = new TreeMap<>();
    for (String key : PROPERTIES) {
      environment.put(key, System.getProperty(key, ""));
    }
    return new Event.ApplicationStarted(
        startTime,
        applicationId,
        settings.find(CoreSettings.APP_NAME).orElse(""),
        user,
        Compatibility.API_VERSION,
        new Secrets(settings).hideIn(settings.asMap()),
        Collections.unmodifiableMap(environment),
        ContainerLogs.links(System.getenv()));
  }
}
