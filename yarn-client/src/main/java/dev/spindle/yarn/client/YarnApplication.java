package dev.spindle.yarn.client;

import dev.spindle.core.common.SpindleException;
import dev.spindle.core.common.Threads;
import dev.spindle.core.settings.CoreSettings;
import dev.spindle.core.settings.Settings;
import dev.spindle.executor.transport.ApplicationKey;
import dev.spindle.hdfs.output.OutputJournal;
import dev.spindle.yarn.am.ApplicationMaster;
import dev.spindle.yarn.client.ApplicationListener.State;
import dev.spindle.yarn.container.ContainerCredentials;
import dev.spindle.yarn.container.ContainerLaunches;
import dev.spindle.yarn.container.ContainerLayout;
import dev.spindle.yarn.container.JvmPlan;
import dev.spindle.yarn.container.YarnConfigurations;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.program.Program;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** One application, from getting its id to removing its files. Thread-safe. */
final class YarnApplication {
  private static final Logger LOG = LogManager.getLogger(YarnApplication.class);

  private final CompletableFuture<ApplicationKey> key =
      CompletableFuture.supplyAsync(
          ApplicationKey::generate, work -> Threads.daemons("key").newThread(work).start());
  private final Program program;
  private final JvmPlan master;
  private final Configuration configuration;
  private final YarnClient yarn;
  private final ApplicationSubmissionContext submission;
  private final Staging staging;
  private final DelegationTokens tokens;
  private final ApplicationListener listener;
  private final AtomicReference<State> state = new AtomicReference<>();
  private boolean submitted;
  private boolean abandoned;

  /** Gets an id and checks the containers' sizes. Writes nothing yet. */
  YarnApplication(Program program, JvmPlan master, ApplicationListener listener)
      throws IOException {
    this.listener = listener;
    JvmPlan executor = JvmPlan.executor(program.settings());
    this.program = program;
    this.master = master;
    configuration = YarnConfigurations.create(program.settings());
    yarn = ResourceManagers.client(configuration);
    YarnClientApplication created;
    try {
      created = yarn.createApplication();
    } catch (IOException | YarnException e) {
      throw ResourceManagers.unusable(configuration, e);
    }
    Resource maximum = created.getNewApplicationResponse().getMaximumResourceCapability();
    executor.checkFits(maximum);
    master.checkFits(maximum);
    submission = created.getApplicationSubmissionContext();
    staging =
        new Staging(configuration, program.settings(), submission.getApplicationId().toString());
    tokens =
        new DelegationTokens(configuration, program.settings(), URI.create(staging.folderUri()));
  }

  ApplicationId id() {
    return submission.getApplicationId();
  }

  DelegationTokens tokens() {
    return tokens;
  }

  ApplicationKey key() {
    return key.join();
  }

  /** This machine's address on the way to the cluster, whatever its own name resolves to. */
  String localAddress() throws IOException {
    try (DatagramSocket probe = new DatagramSocket()) {
      probe.connect(ResourceManagers.address(configuration)); // Picks a route, and sends nothing.
      return probe.getLocalAddress().getHostAddress();
    }
  }

  /**
   * Uploads the files and submits. If that fails, none are left.
   *
   * @param client where the driver listens, or empty in cluster mode
   */
  synchronized void submit(String client) {
    if (abandoned) {
      throw new SpindleException("The application was stopped before it was submitted.");
    }
    try {
      staging.create();
      staging.removeLeftOvers(
          id(), other -> ApplicationWatcher.hasEnded(yarn.getApplicationReport(other)));
      Credentials collected = tokens.collectFor(submission);
      describe(
          ApplicationFiles.stage(
              staging,
              program,
              client,
              ContainerCredentials.of(collected, key()),
              YarnConfiguration.useHttps(configuration) ? "https://" : "http://"));
      yarn.submitApplication(submission);
      submitted = true;
    } catch (YarnException e) {
      throw new SpindleException(
          "YARN refused the application. " + ResourceManagers.firstLine(e), e);
    } catch (IOException e) {
      throw new SpindleException(
          "Could not submit the application from %s. %s"
              .formatted(staging.folderUri(), ResourceManagers.firstLine(e)),
          e);
    } finally {
      if (!submitted) {
        staging.remove();
      }
    }
    LOG.info("Submitted application {}", id());
    reached(State.SUBMITTED);
  }

  /** Tells the listener, unless it knows already or has been told of the end. */
  void reached(State next) {
    State before = state.getAndUpdate(now -> now != null && now.isFinal() ? now : next);
    if (before == null || (before != next && !before.isFinal())) {
      listener.changed(id().toString(), next);
    }
  }

  private void describe(ContainerLaunches launches) throws IOException {
    Settings settings = program.settings();
    submission.setAMContainerSpec(
        launches.describe(master.with("APP_ID", id()), ApplicationMaster.class));
    // The label goes on this request, since the application's own would bind the executors too.
    submission.setAMContainerResourceRequests(
        List.of(
            ResourceRequest.newBuilder()
                .priority(Priority.newInstance(0))
                .capability(master.size().toResource())
                .nodeLabelExpression(settings.find(YarnSettings.MASTER_LABEL).orElse(null))
                .build()));
    submission.setApplicationType(settings.get(YarnSettings.TYPE));
    submission.setApplicationName(settings.find(CoreSettings.APP_NAME).orElse(program.mainClass()));
    submission.setQueue(settings.get(YarnSettings.QUEUE));
    submission.setApplicationTags(OozieTags.with(settings, System.getenv()));
    settings.find(YarnSettings.MAX_ATTEMPTS).ifPresent(submission::setMaxAppAttempts);
    settings
        .find(YarnSettings.ATTEMPT_WINDOW)
        .map(Duration::toMillis)
        .ifPresent(submission::setAttemptFailuresValidityInterval);
    settings
        .find(YarnSettings.PRIORITY)
        .map(Priority::newInstance)
        .ifPresent(submission::setPriority);
  }

  ApplicationReport report() throws IOException, YarnException {
    ApplicationReport report = yarn.getApplicationReport(id());
    reached(
        switch (report.getYarnApplicationState()) {
          case NEW, NEW_SAVING, SUBMITTED, ACCEPTED -> State.SUBMITTED;
          case RUNNING -> State.RUNNING;
          case FINISHED, FAILED, KILLED ->
              switch (report.getFinalApplicationStatus()) {
                case SUCCEEDED -> State.SUCCEEDED;
                case KILLED -> State.KILLED;
                case FAILED, ENDED, UNDEFINED -> State.FAILED;
              };
        });
    return report;
  }

  /** Returns why YARN holds the application to be failed or killed, if it does. */
  Optional<String> failure() {
    try {
      return Optional.of(report())
          .filter(ApplicationWatcher::hasEnded)
          .filter(report -> report.getFinalApplicationStatus() != FinalApplicationStatus.SUCCEEDED)
          .map(ApplicationWatcher::describeFailure);
    } catch (IOException | YarnException e) {
      LOG.warn("Could not ask YARN how {} ended: {}", id(), ResourceManagers.firstLine(e));
      return Optional.empty();
    }
  }

  /** Waits for a submit that is under way, and prevents a later one. */
  synchronized void preventSubmit() {
    abandoned = true;
  }

  synchronized void kill(String reason) {
    preventSubmit();
    if (submitted) {
      try {
        yarn.killApplication(id(), reason);
      } catch (IOException | YarnException e) {
        LOG.warn("Could not kill {}: {}", id(), ResourceManagers.firstLine(e));
      }
    }
  }

  /** Kills the application in cluster mode, and cleans up once YARN says that it has ended. */
  synchronized void stopForLauncher() {
    kill("It was stopped by the program that launched it.");
    try {
      if (submitted && report().getFinalApplicationStatus() == FinalApplicationStatus.KILLED) {
        removeUnfinishedOutput();
        removeStaging();
      }
    } catch (IOException | YarnException e) {
      LOG.warn("{} may still be running: {}", id(), ResourceManagers.firstLine(e));
    }
  }

  /** For when the last driver in the cluster was killed, and so could not do it. */
  void removeUnfinishedOutput() {
    try {
      new OutputJournal(ContainerLayout.outputJournal(staging.folderUri()), configuration)
          .recover();
    } catch (IOException e) {
      LOG.warn(
          "Could not remove the unfinished output of {}: {}", id(), ResourceManagers.firstLine(e));
    }
  }

  void removeStaging() {
    staging.remove();
  }
}
