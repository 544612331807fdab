package dev.spindle.hdfs.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLogTest {
  /** Users have logs like this one. Never change it; add a sample beside it for a new version. */
  private static final String VERSION_1 = "/eventlog/version-1.jsonl";

  @TempDir Path folder;

  @Test
  void versionOneStillOpens() throws IOException {
    assertThat(read(sample())).usingRecursiveComparison().isEqualTo(events());
  }

  @Test
  void everyKindOfEventIsWrittenAsInTheSample() throws IOException {
    assertThat(events())
        .<Class<?>>extracting(Object::getClass)
        .containsOnly(Event.class.getPermittedSubclasses());
    EventLogWriter writer = open(1000);
    events().forEach(writer::onEvent);
    writer.flush();
    writer.close();

    assertThat(folder.resolve("application_17_0001.1000.spindle.jsonl"))
        .content(UTF_8)
        .isEqualTo(sample());
  }

  @Test
  void rddOfAQueryIsMarkedByAFieldThatTheSampleLacks() throws IOException {
    Event.RddInfo rdd =
        new Event.RddInfo(1, "show", "App.java:8", null, 2, null, List.of(), List.of(), true);
    Event planned = new Event.StagePlanned(0, 0, "show at App.java:8", 2, List.of(rdd), true);
    EventLogWriter writer = open(1000);
    writer.onEvent(planned);
    writer.onEvent(new Event.ApplicationEnded(1001));
    writer.flush();
    writer.close();

    String log = Files.readString(folder.resolve("application_17_0001.1000.spindle.jsonl"));
    assertThat(log).contains("\"ofQuery\":true");
    assertThat(read(log)).startsWith(planned);
  }

  @Test
  void logThatIsCutAnywhereGivesItsWholeLines() throws IOException {
    byte[] bytes = sample().getBytes(UTF_8);
    int wholeLines = 0;
    for (int length = 0; length < bytes.length; length++) {
      assertThat(read(new ByteArrayInputStream(bytes, 0, length)))
          .hasSize(Math.max(0, wholeLines - 1));
      wholeLines += bytes[length] == '\n' ? 1 : 0;
    }
  }

  @Test
  void additionsOfALaterReleaseAreSkippedButALaterVersionIsRefused() throws IOException {
    String later =
        sample()
            .replace(
                "{\"event\":\"RddUnpersisted\"",
                "{\"event\":\"Novelty\"}\n{\"event\":\"RddUnpersisted\",\"why\":[1]")
            .replace("\"RUN_NANOS\"", "\"WATTS\":3,\"RUN_NANOS\"");
    assertThat(read(later)).usingRecursiveComparison().isEqualTo(read(sample()));

    assertThatThrownBy(() -> read(sample().replace("\"version\":1", "\"version\":2")))
        .hasMessageContaining("format version 2");
    assertThatThrownBy(() -> read("{\"Event\":\"SparkListenerLogStart\"}\n"))
        .hasMessage("log is not one of Spindle's event logs.");
    assertThatThrownBy(() -> read(sample().replace("\"job\":3,\"name\"", "\"job\"\n")))
        .hasMessageStartingWith("Line 5 of the event log");
  }

  @Test
  void unfinishedLogCanBeReadAndIsFollowedToItsFinalName() throws IOException {
    open(900).close(); // An attempt that crashed.
    Files.writeString(folder.resolve("application_17_0002"), "a log of another engine");
    EventLogFolder logs = new EventLogFolder("file://" + folder, new Settings(Map.of()));
    EventLogWriter writer = open(1000);
    events().subList(0, 7).forEach(writer::onEvent);
    writer.flush();

    assertThat(logs.list())
        .extracting(EventLogFile::attempt, EventLogFile::finished)
        .containsExactly(tuple(1, false), tuple(2, false));
    EventLogFile live = logs.list().get(1);
    assertThat(logs.header(live).user()).isEqualTo("ann");
    assertThat(logs.replay(live).application().tasks().running()).isEqualTo(1);

    events().subList(7, events().size()).forEach(writer::onEvent);
    writer.flush();
    writer.close();
    StatusStore ended = logs.replay(live);
    assertThat(ended.application().endTime()).isEqualTo(1011);
    assertThat(ended.query(7).orElseThrow().jobIds()).containsExactly(3);
  }

  @Test
  void logThatLostEventsToAFailingDiskIsNeverCalledFinished() {
    List<String> calls = new ArrayList<>();
    EventLogWriter writer =
        new EventLogWriter(
            new LogFile() {
              @Override
              public void write(byte[] bytes, int length) throws IOException {
                calls.add("write");
                throw new IOException("No space left on device");
              }

              @Override
              public void flush() {
                calls.add("flush");
              }

              @Override
              public void close() {
                calls.add("close");
              }

              @Override
              public void publish() {
                calls.add("publish");
              }
            });

    for (Event event : events()) {
      writer.onEvent(event);
      writer.flush();
    }
    writer.close();

    assertThat(calls).containsExactly("write", "close");
  }

  private EventLogWriter open(long startTime) {
    return EventLogWriter.open(
        new Event.ApplicationStarted(
            startTime, "application_17_0001", "", "", "", Map.of(), Map.of(), Map.of()),
        new Settings(Map.of("spark.eventLog.dir", folder.toString())));
  }

  private static String sample() throws IOException {
    try (InputStream stream = EventLogTest.class.getResourceAsStream(VERSION_1)) {
      return new String(stream.readAllBytes(), UTF_8);
    }
  }

  private static List<Event> read(String log) throws IOException {
    return read(new ByteArrayInputStream(log.getBytes(UTF_8)));
  }

  private static List<Event> read(InputStream log) throws IOException {
    List<Event> events = new ArrayList<>();
    try (EventLogReader reader = new EventLogReader(log, "log")) {
      for (Event event = reader.next(); event != null; event = reader.next()) {
        events.add(event);
      }
    }
    return events;
  }

  private static List<Event> events() {
    ExecutorId executor = new ExecutorId(1);
    Event.TaskInfo task = new Event.TaskInfo(20, 4, 1, 6, 2, true, executor);
    TaskMetrics metrics = new TaskMetrics();
    long amount = 0;
    for (String name :
        ("RUN_NANOS INPUT_BYTES INPUT_RECORDS OUTPUT_BYTES OUTPUT_RECORDS SHUFFLE_WRITTEN_BYTES"
                + " SHUFFLE_WRITTEN_RECORDS SHUFFLE_LOCAL_BYTES SHUFFLE_REMOTE_BYTES SPILLED_BYTES"
                + " SHUFFLE_READ_RECORDS SHUFFLE_WAIT_NANOS DESERIALIZE_NANOS CPU_NANOS GC_MILLIS"
                + " RESULT_BYTES PEAK_MEMORY_BYTES PEAK_HEAP_BYTES HEAP_LIMIT_BYTES")
            .split(" ", -1)) {
      metrics.add(Metric.valueOf(name), ++amount);
    }
    metrics.note(new TaskNote(TaskNote.Kind.HOT_KEY, "the", 60));
    metrics.note(new TaskNote(TaskNote.Kind.SLOW_CLASS, "java.util.Locale", 9));
    TaskMetrics folded = new TaskMetrics();
    folded.add(Metric.INPUT_BYTES, 1L << 32);
    String line = "count at App.java:9";
    return List.of(
        new Event.ApplicationStarted(
            1000,
            "application_17_0001",
            "Sums \"é\" 😀 \ud800\n\t\\",
            "ann",
            "4.3.0",
            Map.of("spark.master", "yarn"),
            Map.of("java.version", "17"),
            Map.of("stderr", "http://a/stderr")),
        new Event.ExecutorAdded(
            1001,
            new ExecutorInfo(
                executor, new NodeId("b", 8041), 2, "/r1", Map.of("stdout", "http://b/stdout"))),
        new Event.QueryStarted(
            1002,
            7,
            "SELECT 1",
            new Event.PlanNode(
                2, "Filter", "x > 1", List.of(new Event.PlanNode(1, "Scan", "", List.of())))),
        new Event.JobStarted(1003, 3, line, Map.of("spark.sql.execution.id", "7")),
        new Event.StagePlanned(
            3,
            4,
            line,
            12,
            List.of(
                new Event.RddInfo(
                    5,
                    "map",
                    "App.java:8",
                    "words",
                    12,
                    "MEMORY_ONLY",
                    List.of(4),
                    List.of(2, 3),
                    false)),
            true),
        new Event.StageStarted(1004, 4, 1, line, 12),
        new Event.TaskStarted(1005, task),
        new Event.BlockUpdated(executor, 5, 6, 100, 200),
        new Event.TaskEnded(1006, 1005, task, Event.Ending.SUCCEEDED, metrics, null),
        new Event.TasksFolded(4, 1, executor, 8, 2, 1, 50, folded),
        new Event.StageEnded(1007, 4, 1, Event.Ending.FAILED, "boom"),
        new Event.JobEnded(1008, 3, Event.Ending.STOPPED, "cancelled"),
        new Event.QueryEnded(1009, 7, Event.Ending.SUCCEEDED, null, Map.of(1, 30L, 2, 4L)),
        new Event.RddUnpersisted(5),
        new Event.ExecutorRemoved(1010, executor, "preempted"),
        new Event.ApplicationEnded(1011));
  }
}
