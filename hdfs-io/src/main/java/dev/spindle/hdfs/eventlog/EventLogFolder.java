package dev.spindle.hdfs.eventlog;

import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.conf.HadoopConfigurations;
import dev.spindle.hdfs.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LeaseRecoverable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;

/** The event logs in one folder. Other files there, such as Spark's logs, are left alone. */
public final class EventLogFolder {
  private static final Pattern NAME =
      Pattern.compile(
          "(.+)\\.([0-9]{1,18})%s(%s)?"
              .formatted(
                  Pattern.quote(EventLogFile.SUFFIX), Pattern.quote(EventLogFile.UNFINISHED)));
  private static final Duration RECOVERY_WAIT = Duration.ofSeconds(20);
  private static final Duration RECOVERY_POLL = Duration.ofMillis(200);

  private final Configuration conf;
  private final Path folder;

  /** A folder without a scheme is a local one. */
  public EventLogFolder(String folder, Settings settings) {
    this.conf = HadoopConfigurations.create(settings);
    this.folder =
        LocalLogFile.folderOf(folder)
            .map(local -> new Path("file", null, local.toString()))
            .orElseGet(() -> new Path(folder));
  }

  /** Oldest first. Opens no file. */
  public List<EventLogFile> list() throws IOException {
    record Found(FileStatus file, String applicationId, long startTime, boolean finished) {}
    List<Found> found = new ArrayList<>();
    for (FileStatus file : fileSystem().listStatus(folder)) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (file.isFile() && name.matches()) {
        found.add(
            new Found(file, name.group(1), Long.parseLong(name.group(2)), name.group(3) == null));
      }
    }
    found.sort(Comparator.comparingLong(Found::startTime).thenComparing(Found::applicationId));
    Map<String, Integer> attempts = new HashMap<>();
    List<EventLogFile> logs = new ArrayList<>();
    for (Found log : found) {
      logs.add(
          new EventLogFile(
              log.file().getPath().toString(),
              log.applicationId(),
              attempts.merge(log.applicationId(), 1, Integer::sum),
              log.startTime(),
              log.finished(),
              log.file().getLen(),
              log.file().getModificationTime()));
    }
    return logs;
  }

  /** Reads only the first event. */
  public Event.ApplicationStarted header(EventLogFile log) throws IOException {
    try (EventLogReader reader = open(log)) {
      if (reader.next() instanceof Event.ApplicationStarted started) {
        return started;
      }
      throw new IOException(
          "The event log " + log.path() + " does not tell of its application yet.");
    }
  }

  /** Reads all that has been written so far. */
  public StatusStore replay(EventLogFile log) throws IOException {
    StatusStore store = new StatusStore();
    try (EventLogReader reader = open(log)) {
      for (Event event = reader.next(); event != null; event = reader.next()) {
        store.onEvent(event);
      }
    }
    return store;
  }

  private EventLogReader open(EventLogFile log) throws IOException {
    Path path = new Path(log.path());
    InputStream stream;
    try {
      stream = fileSystem().open(path);
    } catch (FileNotFoundException e) {
      if (log.finished()) {
        throw e;
      }
      // Its application has ended since the folder was listed.
      String name = EventLogFile.nameFor(log.applicationId(), log.startTime());
      stream = fileSystem().open(FileSystems.child(folder, name));
    } catch (CannotObtainBlockLengthException e) {
      closeForDeadWriter(path);
      stream = fileSystem().open(path);
    }
    return new EventLogReader(stream, log.path());
  }

  /** No DataNode is receiving the last block, and HDFS would wait 20 minutes to close the file. */
  private void closeForDeadWriter(Path path) throws IOException {
    if (!(fileSystem() instanceof LeaseRecoverable hdfs) || hdfs.recoverLease(path)) {
      return;
    }
    long deadline = System.nanoTime() + RECOVERY_WAIT.toNanos();
    try {
      while (!hdfs.isFileClosed(path) && System.nanoTime() - deadline < 0) {
        Thread.sleep(RECOVERY_POLL.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while HDFS recovered " + path);
    }
  }

  private FileSystem fileSystem() throws IOException {
    return FileSystems.get(folder, conf);
  }
}
