package dev.spindle.tools;

import dev.spindle.core.event.EventSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.core.settings.WebSettings;
import dev.spindle.ui.report.Report;
import dev.spindle.yarn.client.Installation;
import dev.spindle.yarn.submit.DefaultSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the report on one application. */
@Command(
    name = "report",
    description = "Tells what slowed an application down and what to change, from its event log.")
final class ReportCommand implements Runnable {
  @Parameters(paramLabel = "APP_ID", description = "The application's id. It may still be running.")
  String applicationId = "";

  @Option(
      names = "--dir",
      paramLabel = "FOLDER",
      description =
          "The event logs. By default spark.history.fs.logDirectory, or else spark.eventLog.dir.")
  @Nullable String folder;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  @Override
  public void run() {
    Settings settings = new Settings(DefaultSettings.in(Installation.current().settingsFolder()));
    String logs =
        Optional.ofNullable(folder)
            .or(() -> settings.find(WebSettings.HISTORY_FOLDER))
            .orElseGet(() -> settings.get(EventSettings.LOG_DIR));
    Report.linesOf(applicationId, logs, settings).forEach(System.out::println);
  }
}
