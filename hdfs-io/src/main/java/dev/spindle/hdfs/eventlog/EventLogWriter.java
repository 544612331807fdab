package dev.spindle.hdfs.eventlog;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventListener;
import dev.spindle.core.event.EventSettings;
import dev.spindle.core.settings.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Writes a context's event log. If the file system fails, the application goes on without it. */
public final class EventLogWriter implements EventListener {
  private static final Logger LOG = LogManager.getLogger(EventLogWriter.class);
  private static final int BUFFER_BYTES = 1 << 16;

  private final JsonLines lines = new JsonLines();
  private final EventEncoder encoder = new EventEncoder(lines);
  private final LogFile file;
  private boolean broken;
  private boolean ended;

  EventLogWriter(LogFile file) {
    this.file = file;
    encoder.writeHeader();
  }

  /** Creates the file at once, so that a wrong folder is known before any work is done. */
  public static EventLogWriter open(Event.ApplicationStarted application, Settings settings) {
    String folder = settings.get(EventSettings.LOG_DIR);
    String name = EventLogFile.nameFor(application.applicationId(), application.time());
    try {
      Optional<Path> local = LocalLogFile.folderOf(folder);
      return new EventLogWriter(
          local.isPresent()
              ? new LocalLogFile(local.get(), name)
              : new HadoopLogFile(folder, name, settings));
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new SpindleException(
          "The folder for event logs, %s, does not exist. Create it, or set %s to another; a folder on HDFS starts with hdfs://."
              .formatted(folder, EventSettings.LOG_DIR.key()),
          e);
    } catch (IOException | IllegalArgumentException e) {
      throw new SpindleException(
          "Cannot create an event log in %s (%s). Set %s to a folder that you may write to, or %s to false."
              .formatted(
                  folder,
                  e.toString().lines().findFirst().orElse(""),
                  EventSettings.LOG_DIR.key(),
                  EventSettings.LOG_ENABLED.key()),
          e);
    }
  }

  @Override
  public void onEvent(Event event) {
    if (broken) {
      return;
    }
    encoder.write(event);
    ended |= event instanceof Event.ApplicationEnded;
    if (lines.length() >= BUFFER_BYTES) {
      try {
        lines.moveTo(file);
      } catch (IOException | RuntimeException e) {
        giveUp(e);
      }
    }
  }

  @Override
  public void flush() {
    if (broken) {
      return;
    }
    try {
      lines.moveTo(file);
      file.flush();
    } catch (IOException | RuntimeException e) {
      giveUp(e);
    }
  }

  @Override
  public void close() {
    try {
      file.close();
      if (ended && !broken) {
        file.publish();
      }
    } catch (IOException | RuntimeException e) {
      giveUp(e);
    }
  }

  @Override
  public String toString() {
    return "that writes the event log";
  }

  private void giveUp(Exception cause) {
    if (!broken) {
      broken = true;
      LOG.warn(
          "Cannot write the event log, which therefore stays unfinished: {}", cause.toString());
    }
  }
}
