package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.settings.Settings;
import dev.spindle.yarn.container.YarnConfigurations;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** An application that another command submitted. */
public final class SubmittedApplication {
  private final ApplicationId id;
  private final Settings settings;
  private final Configuration configuration;
  private final YarnClient yarn;

  public SubmittedApplication(Settings settings, String id) throws IOException {
    try {
      this.id = ApplicationId.fromString(id);
    } catch (IllegalArgumentException e) {
      throw new SpindleException(
          "'%s' is not an application's id, which looks like application_TIME_NUMBER."
              .formatted(id));
    }
    this.settings = settings;
    configuration = YarnConfigurations.create(settings);
    yarn = ResourceManagers.client(configuration);
  }

  /** Returns once it has ended. One that has already ended keeps its final status. */
  public void kill() throws IOException {
    try {
      yarn.killApplication(id, "Killed with yarn-submit --kill.");
    } catch (IOException | YarnException e) {
      throw refusal(e);
    }
    new Staging(configuration, settings, id.toString()).remove();
  }

  /** Returns a line for each fact. */
  public String status() {
    try {
      ApplicationReport report = yarn.getApplicationReport(id);
      return """
          Application: %s
          Name: %s
          User: %s
          Queue: %s
          State: %s
          Final status: %s
          Tracking URL: %s
          Diagnostics: %s
          """
          .formatted(
              id,
              report.getName(),
              report.getUser(),
              report.getQueue(),
              report.getYarnApplicationState(),
              report.getFinalApplicationStatus(),
              report.getTrackingUrl(),
              report.getDiagnostics().strip());
    } catch (IOException | YarnException e) {
      throw refusal(e);
    }
  }

  private SpindleException refusal(Exception cause) {
    if (cause instanceof ApplicationNotFoundException) {
      return new SpindleException(
          "YARN does not know %s. Check the id, and that HADOOP_CONF_DIR names its cluster."
              .formatted(id),
          cause);
    }
    return cause instanceof YarnException
        ? new SpindleException("YARN refused. " + ResourceManagers.firstLine(cause), cause)
        : ResourceManagers.unusable(configuration, cause);
  }
}
