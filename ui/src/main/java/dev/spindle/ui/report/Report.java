package dev.spindle.ui.report;

import dev.spindle.core.cluster.Metric;
import dev.spindle.core.common.Sizes;
import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Times;
import dev.spindle.core.event.Event;
import dev.spindle.core.event.EventSettings;
import dev.spindle.core.event.advice.Advice;
import dev.spindle.core.event.advice.Advisor;
import dev.spindle.core.event.console.RunSummary;
import dev.spindle.core.event.status.ApplicationStatus;
import dev.spindle.core.event.status.FailureGroup;
import dev.spindle.core.event.status.StageStatus;
import dev.spindle.core.event.status.StatusStore;
import dev.spindle.core.settings.Settings;
import dev.spindle.hdfs.eventlog.EventLogFile;
import dev.spindle.hdfs.eventlog.EventLogFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The text of a report. */
public final class Report {
  private static final int MOST_STAGES = 5;
  private static final int MOST_FAILURES = 5;
  private static final int WIDTH = 100;
  private static final String INDENT = "     ";

  private final StatusStore store;
  private final ApplicationStatus application;
  private final List<String> lines = new ArrayList<>();

  private Report(StatusStore store) {
    this.store = store;
    this.application = store.application();
  }

  /** Tells of each attempt of an application that has a log in the folder. */
  public static List<String> linesOf(String applicationId, String folder, Settings settings) {
    try {
      EventLogFolder logs = new EventLogFolder(folder, settings);
      List<EventLogFile> all = logs.list();
      List<EventLogFile> attempts =
          all.stream().filter(log -> log.applicationId().equals(applicationId)).toList();
      if (attempts.isEmpty()) {
        throw new SpindleException(
            "There is no event log of %s in %s. %s Was it run with %s=true, and with this folder?"
                .formatted(
                    applicationId,
                    folder,
                    all.isEmpty()
                        ? "The folder has none."
                        : "The latest there is of " + all.get(all.size() - 1).applicationId() + ".",
                    EventSettings.LOG_ENABLED.key()));
      }
      List<String> lines = new ArrayList<>();
      for (EventLogFile log : attempts) {
        if (attempts.size() > 1) {
          lines.add(
              (lines.isEmpty() ? "" : "\n")
                  + "Attempt "
                  + log.attempt()
                  + " of "
                  + attempts.size());
        }
        StatusStore store = logs.replay(log);
        lines.addAll(
            store.application().started().time() == 0
                ? List.of("Its log is still empty.")
                : linesOf(store));
      }
      return lines;
    } catch (IOException | IllegalArgumentException e) {
      throw new SpindleException(
          "Cannot read the event logs in %s: %s"
              .formatted(folder, String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
          e);
    }
  }

  /** A user's names and messages cannot move the cursor or start a line. */
  private static List<String> linesOf(StatusStore store) {
    Report report = new Report(store);
    report.heading();
    report.longestStages();
    report.failures();
    report.advice();
    return report.lines.stream().map(line -> line.replaceAll("\\p{Cc}", " ")).toList();
  }

  private void heading() {
    Event.ApplicationStarted started = application.started();
    String time = Times.format(application.lastEventTime() - started.time());
    lines.add(
        "%s (%s), run by %s, %s"
            .formatted(
                started.applicationId(),
                started.name(),
                started.user(),
                application.endTime() > 0
                    ? "took " + time
                    : "is still running or has crashed, after " + time));
    lines.add(RunSummary.describe(application));
    if (application.failedJobs() > 0) {
      lines.add(application.failedJobs() + " of the jobs failed.");
    }
  }

  private void longestStages() {
    List<StageStatus> longest =
        store.stages().stream()
            .filter(stage -> stage.startTime() > 0)
            .sorted(Comparator.comparingLong(this::duration).reversed())
            .limit(MOST_STAGES)
            .toList();
    if (longest.isEmpty()) {
      return;
    }
    String row = "  %5s  %11s  %7s  %10s  %10s  %10s  %s";
    section("Longest stages");
    lines.add(row.formatted("Stage", "Time", "Tasks", "Read", "Fetched", "Spilled", "Line"));
    for (StageStatus stage : longest) {
      lines.add(
          row.formatted(
              stage.stageId(),
              Times.format(duration(stage)),
              stage.taskCount(),
              Sizes.format(stage.tasks().get(Metric.INPUT_BYTES)),
              Sizes.format(stage.tasks().shuffleReadBytes()),
              Sizes.format(stage.tasks().get(Metric.SPILLED_BYTES)),
              stage.name()));
    }
  }

  private void failures() {
    List<FailureGroup> groups = store.failures();
    if (!groups.isEmpty()) {
      section("Failed tasks, by cause");
    }
    for (FailureGroup group : groups.subList(0, Math.min(MOST_FAILURES, groups.size()))) {
      lines.add("  " + group.message());
      lines.add(
          "%s%s failed in stage %s%s"
              .formatted(
                  INDENT,
                  group.count(),
                  group.stageIds().stream().map(String::valueOf).collect(Collectors.joining(", ")),
                  group.line().isEmpty() ? "" : ": " + group.line()));
    }
  }

  private void advice() {
    section("Advice");
    List<Advice> all = Advisor.advise(store);
    if (all.isEmpty()) {
      lines.add("  Nothing stands out.");
    }
    int number = 0;
    for (Advice advice : all) {
      lines.add("%3s. %s".formatted(++number, advice.title()));
      paragraph(advice.finding());
      paragraph(advice.remedy());
    }
  }

  private long duration(StageStatus stage) {
    return stage.millis(application.lastEventTime());
  }

  private void section(String title) {
    lines.add("");
    lines.add(title);
  }

  private void paragraph(String text) {
    StringBuilder line = new StringBuilder(INDENT);
    for (String word : text.split(" ", -1)) {
      if (line.length() > INDENT.length() && line.length() + word.length() > WIDTH) {
        lines.add(line.toString().stripTrailing());
        line.setLength(INDENT.length());
      }
      line.append(word).append(' ');
    }
    lines.add(line.toString().stripTrailing());
  }
}
