package dev.spindle.ui.history;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.eventlog.EventLogFile;
import dev.spindle.hdfs.eventlog.EventLogFolder;
import dev.spindle.ui.page.Pages;
import dev.spindle.ui.rest.Attempt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.jspecify.annotations.Nullable;

/** A folder of event logs, with what has been read of them. Thread-safe. */
final class EventLogs {
  private static final Logger LOG = LogManager.getLogger(EventLogs.class);

  /** A listing need not show that a file has grown, so an unfinished one is soon read again. */
  private static final long UNFINISHED_LIFE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /**
   * What a log's first lines say.
   *
   * @param access the application's settings that say who may see it
   */
  record Log(EventLogFile file, Attempt attempt, Settings access) {}

  private final EventLogFolder folder;
  private final int retained;
  private final Map<EventLogFile, Log> headers = new ConcurrentHashMap<>();
  private final Set<EventLogFile> unreadable = ConcurrentHashMap.newKeySet();

  /** Guarded by this. The one that was used longest ago is first. */
  private final Map<String, Replay> replays = new LinkedHashMap<>(16, 0.75f, true);

  EventLogs(EventLogFolder folder, int retained) {
    this.folder = folder;
    this.retained = retained;
  }

  /** Oldest first. A log that cannot be read is left out, with one warning. */
  List<Log> all() throws IOException {
    List<Log> logs = new ArrayList<>();
    for (EventLogFile file : list()) {
      try {
        logs.add(describe(file));
      } catch (IOException | SpindleException e) {
        if (unreadable.add(file)) {
          LOG.warn("Leaving out {}: {}", file.path(), e.getMessage());
        }
      }
    }
    return logs;
  }

  /** Oldest first. Fails only if the application has logs and none of them can be read. */
  List<Log> of(String applicationId) throws IOException {
    List<Log> logs = new ArrayList<>();
    Exception failure = null;
    for (EventLogFile file : list()) {
      try {
        if (file.applicationId().equals(applicationId)) {
          logs.add(describe(file));
        }
      } catch (IOException | SpindleException e) {
        failure = e;
      }
    }
    if (logs.isEmpty() && failure != null) {
      throw new SpindleException(
          "Cannot read the event log of " + applicationId + ": " + failure.getMessage(), failure);
    }
    return logs;
  }

  /** Only callers for the same log wait for each other. */
  Replayed replay(Log log) throws IOException {
    return replayOf(log.file()).get();
  }

  /** An application as it was when its log was read. */
  record Replayed(StatusStore status, Pages pages) {}

  private List<EventLogFile> list() throws IOException {
    List<EventLogFile> files = folder.list();
    Set<EventLogFile> present = Set.copyOf(files);
    headers.keySet().retainAll(present);
    unreadable.retainAll(present);
    return files;
  }

  private Log describe(EventLogFile file) throws IOException {
    Log log = headers.get(file);
    if (log == null) {
      Event.ApplicationStarted started = folder.header(file);
      Map<String, String> access = new HashMap<>(started.settings());
      access.keySet().removeIf(key -> !key.contains(".acls"));
      long end = file.finished() ? file.modificationTime() : 0;
      log = new Log(file, Attempt.of(started, end, file.modificationTime()), new Settings(access));
      headers.put(file, log);
    }
    return log;
  }

  private synchronized Replay replayOf(EventLogFile file) {
    Replay replay = replays.get(file.path());
    if (replay == null || !replay.file.equals(file)) {
      replay = new Replay(file);
      replays.put(file.path(), replay);
    }
    if (replays.size() > retained) {
      replays.remove(replays.keySet().iterator().next());
    }
    return replay;
  }

  private final class Replay {
    private final EventLogFile file;
    private @Nullable Replayed replayed;
    private long readAt;

    Replay(EventLogFile file) {
      this.file = file;
    }

    synchronized Replayed get() throws IOException {
      if (replayed == null
          || (!file.finished() && System.nanoTime() - readAt > UNFINISHED_LIFE_NANOS)) {
        StatusStore status = folder.replay(file);
        replayed = new Replayed(status, Pages.replayed(status));
        readAt = System.nanoTime();
      }
      return replayed;
    }
  }
}
