package dev.spindle.yarn.client;

import dev.spindle.core.launcher.LauncherLink;
import dev.spindle.yarn.container.JvmPlan;
import dev.spindle.yarn.container.YarnSettings;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramEnd;
import dev.spindle.yarn.program.ProgramRunner;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Submits a program whose driver runs in YARN. It goes on if the submitter is interrupted. */
final class ClusterMode {
  private static final Logger LOG = LogManager.getLogger(ClusterMode.class);

  private ClusterMode() {}

  /** Returns the status with which the driver exited, or 1 if it was ended from outside. */
  static int run(Program program, ApplicationListener listener)
      throws IOException, InterruptedException {
    new ProgramRunner(program).checkMain();
    YarnApplication application =
        new YarnApplication(program, JvmPlan.driver(program.settings()), listener);
    // An interrupt half way would leave files that nobody removes.
    ShutdownHookManager.get().addShutdownHook(() -> leave(application), 0);
    application.submit("");
    if (!program.settings().get(YarnSettings.WAIT_FOR_END)) {
      return 0;
    }

    ApplicationReport report;
    try (RemoteProgress progress = new RemoteProgress(program.settings())) {
      report =
          new ApplicationWatcher(application)
              .awaitEnd(new CountDownLatch(1), progress::show)
              .orElseThrow();
    }
    boolean succeeded = report.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED;
    if (!succeeded) {
      application.removeUnfinishedOutput();
    }
    application.removeStaging();
    if (succeeded) {
      LOG.info("{} succeeded.", application.id());
      return 0;
    }
    System.err.println(ApplicationWatcher.describeFailure(report));
    // Schedulers take the last id that they see for ours, and the driver's error may hold another.
    LOG.info("Its logs: spindle logs {}", application.id());
    return ProgramEnd.exitStatusIn(report.getDiagnostics()).orElse(1);
  }

  private static void leave(YarnApplication application) {
    application.preventSubmit();
    if (LauncherLink.wantsStop()) {
      application.stopForLauncher();
    }
  }
}
