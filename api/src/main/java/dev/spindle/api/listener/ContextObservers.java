package dev.spindle.api.listener;

import dev.spindle.core.driver.Observers;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventBus;
import dev.spindle.core.event.EventSettings;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.logging.LogContext;
import dev.spindle.hdfs.eventlog.EventLogWriter;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListenerInterface;

/** The event log and the listeners that a context's settings ask for. */
public final class ContextObservers implements Observers {
  private final Settings settings;

  public ContextObservers(Settings settings) {
    this.settings = settings;
  }

  /** Hadoop knows of Kerberos and proxy users, but is loaded only where it is needed anyway. */
  @Override
  public String user() throws IOException {
    return settings.get(CoreSettings.MASTER).startsWith("local")
        ? Observers.super.user()
        : UserGroupInformation.getCurrentUser().getShortUserName();
  }

  @Override
  public void attach(
      Event.ApplicationStarted application, EventBus events, StatusStore store, boolean isLocal) {
    LogContext.setApplication(application.applicationId());
    List<String> classNames = settings.get(EventSettings.EXTRA_LISTENERS);
    if (!classNames.isEmpty()) {
      for (SparkListenerInterface listener :
          ExtraListeners.create(classNames, () -> confOf(application))) {
        events.addListener(new ListenerAdapter(listener, store, isLocal));
      }
    }
    if (settings.get(EventSettings.LOG_ENABLED)) {
      events.addListener(EventLogWriter.open(application, settings));
    }
  }

  private SparkConf confOf(Event.ApplicationStarted application) {
    SparkConf conf = new SparkConf(false);
    settings.asMap().forEach(conf::set);
    return conf.set("spark.app.id", application.applicationId());
  }
}
