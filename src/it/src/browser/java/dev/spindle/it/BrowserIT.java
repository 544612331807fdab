package dev.spindle.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.ShowsEverything;
import dev.spindle.core.cluster.ExecutorId;
import dev.spindle.core.cluster.ExecutorInfo;
import dev.spindle.core.cluster.Metric;
import dev.spindle.core.cluster.NodeId;
import dev.spindle.core.cluster.TaskMetrics;
import dev.spindle.core.cluster.TaskNote;
import dev.spindle.core.event.Event;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.eventlog.EventLogWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The web UI as a person meets it. Screenshots are left in target/screenshots. */
@ExtendWith(Sandbox.Shared.class)
class BrowserIT {
  private static final String MARKUP = ShowsEverything.MARKUP;
  private static final Pattern SERVING = Pattern.compile("http://\\S+(?=/\\s)");

  private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    browser.close();
  }

  @Test
  void yarnsLinkLeadsToTheLiveApplicationAndThenToItsHistory(Sandbox sandbox, @TempDir Path signals)
      throws Exception {
    sandbox.hdfs.mkdirs(Sandbox.path("/browser-logs"));
    String logs = sandbox.hdfs.getUri() + "/browser-logs";
    try (Run history = startHistory(logs)) {
      String historyUrl = urlOf(history);
      Run job =
          sandbox.submit(
              "cluster",
              "--name",
              "Clicks <b>daily</b>",
              "--num-executors",
              "1",
              "--executor-cores",
              "2",
              "--conf",
              "spark.eventLog.enabled=true",
              "--conf",
              "spark.eventLog.dir=" + logs,
              "--conf",
              "spark.yarn.historyServer.address=" + historyUrl,
              "--conf",
              "spark.shop.password=hunter2",
              "--class",
              ShowsEverything.class.getName(),
              Run.PROGRAMS,
              signals.toString());
      WebUiIT.awaitTask(job, signals);
      String link = WebUiIT.awaitLink(sandbox, job);

      browser.open(link.replaceFirst("/$", ""));
      browser.awaitText(".title", "Clicks <b>daily</b>", "running");
      assertThat(browser.url()).isEqualTo(link);
      browser.awaitText("[data-table=jobs]", "Waiting", "1 running");
      visitEveryPage("live");
      browser.click("nav a", "Executors");
      browser.awaitText("[data-table=executors]", "executor 1", "alive");
      assertThat(browser.all("[data-table=executors] a", "href"))
          .anyMatch(url -> url.contains("/node/containerlogs/"));
      browser.screenshot("live-executors");
      browser.click("[data-table=executors] a", "threads");
      browser.awaitText("details[open]", "com.example.Waits.await");
      browser.screenshot("live-threads");

      browser.click("nav a", "Jobs");
      browser.awaitText(".title", "running");
      Files.writeString(signals.resolve("proceed"), "");
      job.exitsWith(0);
      browser.awaitText("#problem", "reload");
      browser.reload();
      browser.awaitText(".title", "Clicks <b>daily</b>", "finished");
      assertThat(browser.url()).startsWith(historyUrl + "/history/" + sandbox.id(job) + "/");
      visitEveryPage("history");
      browser.click("a.brand", "Spindle");
      browser.awaitText("[data-table=applications]", sandbox.id(job).toString(), "finished");
      browser.screenshot("history-applications");
    }
  }

  @Test
  void showsAQueryOfAHundredThousandTasks(@TempDir Path logs) throws Exception {
    writeLargeQuery(logs);
    try (Run history = startHistory(logs.toString())) {
      browser.open(urlOf(history));
      browser.click("[data-table=applications] a", "Large");
      // Advice weighs times, so it is checked here, where they are fixed.
      browser.awaitText("[data-advice=SKEW]", "Stage 0", "77777", MARKUP);
      assertThat(browser.all("main img", "outerHTML")).isEmpty();
      browser.click("nav a", "SQL");
      browser.click("[data-table=queries] a", MARKUP);
      browser.awaitText(".graph", "Join", "1,234 rows", "Scan orders", "0 rows");
      browser.screenshot("query");
      browser.click("[data-table=jobs] a", "collect at Large.java:7");
      browser.click(".graph a", "Stage 0");
      browser.awaitText("main", "Distributions", "100,000 / 100,000", "a sample of");
      assertThat(browser.canvasIsPainted()).isTrue();
      browser.screenshot("large-stage");
      browser.drag(".chart .overlay", 400);
      assertThat(browser.all(".legend button", "hidden")).as("zoomed").containsExactly("false");
      browser.click(".legend button", "Show all");
      browser.hover(".chart .overlay", 0, -16); // Halfway along the second row.
      browser.awaitText(".tip", "partition 77777");

      assertThat(partitionsShown()).hasSize(25).first().as("the slowest").isEqualTo("77777");
      browser.click("[data-table=tasks] th button", "Partition");
      List<Integer> firstPage = partitionsShown().stream().map(Integer::valueOf).toList();
      assertThat(firstPage).isSortedAccordingTo(Comparator.reverseOrder());
      browser.click("[data-table=tasks] button", "Next");
      assertThat(Integer.valueOf(partitionsShown().get(0))).isLessThan(firstPage.get(24));
      browser.type("[data-table=tasks] input", "executor 3");
      assertThat(browser.all("[data-table=tasks] td:nth-child(2)", "textContent"))
          .containsOnly("executor 3");
      browser.click("nav a", "Executors");
      browser.awaitText("[data-table=removals]", "executor 4", MARKUP);
    }
  }

  private static void visitEveryPage(String name) throws Exception {
    browser.awaitText("[data-table=jobs]", "Clicks by user", MARKUP, "failed");
    checkPage(name + "-jobs");
    browser.click("[data-table=jobs] tr:last-child a", "count at ShowsEverything.java");
    browser.awaitText(".graph", "Stage 0", "ShowsEverything.java");
    assertThat(browser.all(".graph .edge", "tagName"))
        .hasSize(browser.all(".graph .node", "tagName").size() - 1);
    assertThat(browser.canvasIsPainted()).isTrue();
    checkPage(name + "-job");
    browser.click(".graph a", "count");
    browser.awaitText(
        "main", "Steps", "groupByKey", "Tasks by executor", "Tasks by shuffle read", "Median");
    checkPage(name + "-stage");
    browser.click("nav a", "Cache");
    browser.awaitText("[data-table=rdds]", "reduceByKey at ShowsEverything.java", MARKUP, "4 of 4");
    checkPage(name + "-cache");
    browser.click("nav a", "Failures");
    browser.awaitText("main", "Failed jobs", "NumberFormatException", MARKUP, "4 tasks");
    checkPage(name + "-failures");
    browser.click("nav a", "Settings");
    assertThat(browser.awaitText("[data-table=settings]", "spark.shop.password"))
        .doesNotContain("hunter2");
    checkPage(name + "-settings");
    browser.click("nav a", "Stages");
    browser.awaitText("main[data-route=stages]", "16 / 16");
    checkPage(name + "-stages");
  }

  private static void checkPage(String name) throws IOException {
    assertThat(browser.all("main img, body b", "outerHTML"))
        .as("users' text taken for markup")
        .isEmpty();
    assertThat(browser.title()).isEqualTo("Clicks <b>daily</b> · Spindle");
    assertThat(browser.all("main", "textContent").get(0))
        .doesNotContain("undefined", "NaN", "[object");
    browser.screenshot(name);
  }

  private static List<String> partitionsShown() {
    return browser.all("[data-table=tasks] td:first-child", "textContent");
  }

  private static Run startHistory(String logs) throws IOException {
    return Run.of(Run.SPINDLE, "history", "--port", "0", logs);
  }

  private static String urlOf(Run history) throws Exception {
    Await.until(
        "the history server is up",
        () -> history.stdout().endsWith("\n") || !history.process().isAlive());
    Matcher url = SERVING.matcher(history.stdout());
    assertThat(url.find()).as(history.stderr()).isTrue();
    return url.group();
  }

  private static void writeLargeQuery(Path logs) {
    int tasks = 100_000;
    int executors = 4;
    long start = System.currentTimeMillis();
    Event.ApplicationStarted application =
        new Event.ApplicationStarted(
            start, "large", "Large", "ann", "0", Map.of(), Map.of(), Map.of());
    EventLogWriter log =
        EventLogWriter.open(
            application, new Settings(Map.of("spark.eventLog.dir", logs.toString())));
    log.onEvent(application);
    for (int number = 1; number <= executors; number++) {
      log.onEvent(
          new Event.ExecutorAdded(
              start, new ExecutorInfo(new ExecutorId(number), new NodeId("node", number), 1)));
    }
    List<Event.PlanNode> scans =
        List.of(
            new Event.PlanNode(1, "Scan orders", "id, total", List.of()),
            new Event.PlanNode(2, "Scan users", "id", List.of()));
    log.onEvent(
        new Event.QueryStarted(start, 0, MARKUP, new Event.PlanNode(0, "Join", "id = id", scans)));
    log.onEvent(
        new Event.JobStarted(
            start, 0, "collect at Large.java:7", Map.of(Event.QueryStarted.ID_PROPERTY, "0")));
    log.onEvent(new Event.StagePlanned(0, 0, "map at Large.java:6", tasks, List.of(), true));
    log.onEvent(new Event.StageStarted(start, 0, 0, "map at Large.java:6", tasks));
    long[] freeAt = LongStream.generate(() -> start).limit(executors).toArray();
    for (int partition = 0; partition < tasks; partition++) {
      int slot = partition % executors;
      boolean isHot = partition == 77_777;
      long millis = isHot ? 900_000 : 5 + partition % 37;
      Event.TaskInfo task =
          new Event.TaskInfo(partition, 0, 0, partition, 0, false, new ExecutorId(slot + 1));
      TaskMetrics metrics = new TaskMetrics();
      metrics.add(Metric.RUN_NANOS, TimeUnit.MILLISECONDS.toNanos(millis));
      metrics.add(Metric.SHUFFLE_READ_RECORDS, 1000 * millis);
      metrics.add(Metric.SHUFFLE_REMOTE_BYTES, 20_000 * millis);
      if (isHot) {
        metrics.note(new TaskNote(TaskNote.Kind.HOT_KEY, MARKUP, 99));
      }
      log.onEvent(new Event.TaskStarted(freeAt[slot], task));
      log.onEvent(
          new Event.TaskEnded(
              freeAt[slot] + millis, freeAt[slot], task, Event.Ending.SUCCEEDED, metrics, null));
      freeAt[slot] += millis;
    }
    long end = Arrays.stream(freeAt).max().orElseThrow();
    log.onEvent(new Event.StageEnded(end, 0, 0, Event.Ending.SUCCEEDED, null));
    log.onEvent(new Event.JobEnded(end, 0, Event.Ending.SUCCEEDED, null));
    log.onEvent(
        new Event.QueryEnded(end, 0, Event.Ending.SUCCEEDED, null, Map.of(0, 1234L, 1, 0L)));
    log.onEvent(new Event.ExecutorRemoved(end, new ExecutorId(executors), MARKUP));
    log.onEvent(new Event.ApplicationEnded(end));
    log.flush();
    log.close();
  }
}
