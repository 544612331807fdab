package dev.spindle.ui.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.event.Event;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.eventlog.EventLogWriter;
import dev.spindle.ui.Answer;
import dev.spindle.ui.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryServerTest {
  private static final String LIST = "/api/v1/applications";
  private static final String APP = LIST + "/open";
  private static final long DAY = TimeUnit.DAYS.toMillis(1);

  @TempDir static Path folder;
  private static Settings settings;
  private static HistoryServer server;

  @BeforeAll
  static void writeLogs() throws IOException {
    settings =
        new Settings(
            Map.of(
                "spark.eventLog.dir", folder.toString(),
                "spark.history.ui.port", "0",
                "spark.history.retainedApplications", "1"));
    write("open", Story.START, Map.of(), true);
    write("retried", Story.START + DAY, Map.of("spark.try", "first"), false);
    write("retried", Story.START + DAY + 1, Map.of("spark.try", "second"), true);
    write("crashed", Story.START + 2 * DAY, Map.of(), false);
    write(
        "closed",
        Story.START + 3 * DAY,
        Map.of("spark.acls.enable", "true", "spark.ui.view.acls", "ann"),
        true);
    write("damaged", Story.START, Map.of(), true);
    try (Stream<Path> files = Files.list(folder)) {
      Files.writeString(
          files
              .filter(file -> file.getFileName().toString().startsWith("damaged"))
              .findFirst()
              .orElseThrow(),
          "rubbish\n");
    }
    server = HistoryServer.start(settings);
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
  }

  @Test
  void listsApplicationsNewestFirstAndFiltersThem() throws IOException {
    assertThat(get(LIST).values("id")).containsExactly("crashed", "retried", "open");
    assertThat(get(LIST + "?status=running").values("id")).containsExactly("crashed");
    assertThat(get(LIST + "?status=completed&limit=1").values("id")).containsExactly("retried");
    assertThat(get(LIST + "?minDate=2027-01-03&maxDate=2027-01-03T12:00:00.000GMT").values("id"))
        .containsExactly("retried");
    JsonNode crashed = get(LIST + "/crashed").json().at("/attempts/0");
    assertThat(crashed.toString())
        .contains(
            "\"startTime\":\"2027-01-04T00:00:00.000GMT\"",
            "\"endTimeEpoch\":-1",
            "\"sparkUser\":\"owner\"",
            "\"completed\":false");
  }

  @Test
  void eachAttemptHasItsOwnPages() throws IOException {
    assertThat(get(LIST + "/retried").values("attemptId")).containsExactly("2", "1");
    assertThat(get("/history/retried/data/settings").values("spark.try")).containsExactly("second");
    assertThat(get("/history/retried/1/data/settings").values("spark.try"))
        .containsExactly("first");
    assertThat(get(LIST + "/retried/1/environment").body()).contains("[\"spark.try\",\"first\"]");
    assertThat(get("/history/retried/3/data").body()).isEqualTo("retried has no attempt 3.\n");
  }

  @Test
  void jobsHaveSparksFields() throws IOException {
    assertThat(get(APP + "/jobs").values("status"))
        .containsExactly("RUNNING", "FAILED", "SUCCEEDED");
    assertThat(get(APP + "/jobs?status=failed&status=running").values("jobId"))
        .containsExactly("2", "1");
    assertThat(get(APP + "/jobs/0").body().replace('"', '\''))
        .isEqualTo(
            "{'jobId':0,'name':'count at A.java:0','submissionTime':'2027-01-02T00:00:00.000GMT',"
                + "'completionTime':'2027-01-02T00:00:00.500GMT','jobGroup':'nightly','stageIds':[0],'jobTags':[],"
                + "'status':'SUCCEEDED','numTasks':4,'numActiveTasks':0,'numCompletedTasks':4,'numSkippedTasks':0,"
                + "'numFailedTasks':0,'numKilledTasks':0,'numCompletedIndices':4,'numActiveStages':0,"
                + "'numCompletedStages':1,'numSkippedStages':0,'numFailedStages':0}");
  }

  @Test
  void stagesAndTasksHaveSparksFields() throws IOException {
    assertThat(get(APP + "/stages").values("status"))
        .containsExactly("ACTIVE", "FAILED", "COMPLETE");
    assertThat(get(APP + "/stages?status=failed").values("failureReason"))
        .containsExactly("A task failed.");
    JsonNode stage = get(APP + "/stages/0").json().get(0);
    assertThat(stage).isEqualTo(get(APP + "/stages/0/0").json());
    assertThat(stage.get("executorRunTime").asLong()).isEqualTo(1000);
    assertThat(stage.get("shuffleReadBytes").asLong()).isEqualTo(44);
    assertThat(stage.at("/tasks/3/taskMetrics/shuffleReadMetrics/localBytesRead").asLong())
        .isEqualTo(10);
    assertThat(stage.at("/executorSummary/1/succeededTasks").asLong()).isEqualTo(4);
    assertThat(
            get(APP + "/stages/0/0/taskList?sortBy=-runtime&offset=1&length=2").values("duration"))
        .containsExactly("300", "200");
    assertThat(get(APP + "/stages/1/0/taskList?status=failed").values("errorMessage").get(0))
        .contains("/ by zero");
    assertThat(
            get(APP + "/stages/0/0/taskSummary?quantiles=0,0.5,1")
                .json()
                .get("executorRunTime")
                .toString())
        .isEqualTo("[100.0,300.0,400.0]");
  }

  @Test
  void executorsHaveSparksFields() throws IOException {
    assertThat(get(APP + "/executors").values("id")).containsExactly("driver", "1");
    assertThat(get(APP + "/executors").values("totalTasks")).containsExactly("0", "6");
    assertThat(get(APP + "/allexecutors").values("removeReason")).containsExactly("preempted");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /none/jobs | 404 | There is no event log of none.
          /damaged/jobs | 500 | Cannot read the event log of damaged
          /open/jobs/9 | 404 | There is no job 9
          /open/jobs?status=late | 400 | status must be one of running, succeeded
          /open/jobs?status=%zz | 400 | query
          /open/stages/0/0/taskList?length=-1 | 400 | expected a whole number
          /open/stages/0/0/taskSummary?quantiles=2 | 400 | expected a number from 0 to 1
          /open/stages/1/0/taskSummary | 404 | No task of this stage attempt has succeeded
          ?minDate=yesterday | 400 | is not a time
          """)
  void badRequestsAreExplained(String target, int status, String message) throws IOException {
    Answer answer = get(LIST + target);

    assertThat(answer.body()).contains(message);
    assertThat(answer.status()).isEqualTo(status);
  }

  @Test
  void applicationThatHadAclsStaysClosedToTheUnnamed() throws IOException {
    for (String target :
        List.of(
            "/history/closed/data",
            "/history/closed/1/data",
            LIST + "/closed",
            LIST + "/closed/jobs")) {
      assertThat(get(target, "X-User: owner").status()).as(target).isEqualTo(403);
    }
    assertThat(get("/data").values("applicationId")).contains("open").doesNotContain("closed");
    assertThat(get("/data", "Host: elsewhere.example").status()).isEqualTo(403);
  }

  @Test
  void usersAreNamedByTheProxyAlone() throws IOException {
    Settings named =
        settings
            .with("spindle.history.userHeader", "X-User")
            .with("spark.history.ui.admin.acls", "boss")
            .with("spark.history.ui.acls.enable", "true");
    try (HistoryServer near = HistoryServer.start(named);
        HistoryServer far =
            HistoryServer.start(named.with("spindle.history.proxyHosts", "127.0.0.2"))) {
      assertThat(Answer.get(near.url(), LIST, "X-User: ann").values("id"))
          .containsExactly("closed");
      assertThat(Answer.get(near.url(), LIST, "X-User: boss").values("id")).hasSize(4);
      assertThat(Answer.get(near.url(), LIST, "X-User: boss", "X-User: ann").values("id"))
          .isEmpty();
      assertThat(Answer.get(far.url(), LIST, "X-User: boss").values("id")).isEmpty();
    }
  }

  @Test
  void seesALogThatEndsWhileItRuns(@TempDir Path own) throws IOException {
    Settings ownFolder = settings.with("spark.eventLog.dir", own.toString());
    Event.ApplicationStarted started = Story.started("late", Story.START, Map.of());
    try (HistoryServer watching = HistoryServer.start(ownFolder)) {
      EventLogWriter log = EventLogWriter.open(started, ownFolder);
      Story.tell(started, log);
      log.flush();
      assertThat(Answer.get(watching.url(), LIST + "/late/jobs/2").values("status"))
          .containsExactly("RUNNING");

      log.onEvent(new Event.JobEnded(Story.START + 9, 2, Event.Ending.STOPPED, "cancelled"));
      log.onEvent(new Event.ApplicationEnded(Story.START + 9));
      log.flush();
      log.close();
      assertThat(Answer.get(watching.url(), LIST + "/late/jobs/2").values("status"))
          .containsExactly("FAILED");
    }
  }

  @Test
  void saysWhyItCannotStart() {
    assertThatThrownBy(
            () ->
                HistoryServer.start(
                    settings.with("spark.history.fs.logDirectory", folder + "/none")))
        .isInstanceOf(SpindleException.class)
        .hasMessageStartingWith("Cannot list the event logs in " + folder + "/none");
    assertThatThrownBy(
            () ->
                HistoryServer.start(
                    settings.with("spark.history.ui.port", server.url().replaceFirst(".*:", ""))))
        .isInstanceOf(SpindleException.class)
        .hasMessageContaining("Check spark.history.ui.port");
  }

  private static void write(String id, long time, Map<String, String> given, boolean ends) {
    Event.ApplicationStarted started = Story.started(id, time, given);
    EventLogWriter log = EventLogWriter.open(started, settings);
    Story.tell(started, log);
    if (ends) {
      log.onEvent(new Event.ApplicationEnded(time + 1000));
    }
    log.flush();
    log.close();
  }

  private static Answer get(String target, String... headers) throws IOException {
    return Answer.get(server.url(), target, headers);
  }
}
