package dev.spindle.core.driver;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.status.StatusStore;
import java.io.IOException;

/** What the layers above add to a context's events. */
public interface Observers {
  /** Whom the application runs as. */
  default String user() throws IOException {
    return System.getenv().getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name"));
  }

  /** Adds the listeners that must see every event. If it throws, the context does not start. */
  default void attach(
      Event.ApplicationStarted application, EventBus events, StatusStore store, boolean isLocal) {}
}
