package dev.spindle.yarn.client;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.executor.transport.Preloader;
import dev.spindle.yarn.backend.YarnClusterManager;
import dev.spindle.yarn.files.ProgramFiles;
import dev.spindle.yarn.files.Shipment;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramRunner;
import java.io.IOException;

/** Runs a program where its settings say, as Hadoop's current user. */
public final class Deployment {
  private Deployment() {}

  /** In client mode the application ends with the JVM, which may be after this has returned. */
  @SuppressWarnings("SystemExitOutsideMain") // This JVM's exit status is the application's.
  public static void runAsCommand(Program asked, ApplicationListener listener)
      throws IOException, InterruptedException {
    boolean isClusterMode = asked.settings().get(DriverSettings.DEPLOY_MODE).equals("cluster");
    if (!isClusterMode && asked.settings().get(CoreSettings.MASTER).equals("yarn")) {
      Preloader.start();
    }
    Program program = ProgramFiles.resolve(asked, Installation.current().packagesFolder());
    if (program.settings().get(DriverSettings.VERBOSE)) {
      System.err.println("Main class: " + program.mainClass());
      Shipment.notedIn(program.settings())
          .jars()
          .forEach(jar -> System.err.println("Jar: " + jar.shown()));
    }
    if (isClusterMode) {
      System.exit(ClusterMode.run(program, listener));
    }
    ProgramRunner runner = new ProgramRunner(program);
    ClientMode mode = new ClientMode(program, runner, listener);
    YarnClusterManager.install(mode);
    runner.run();
    mode.checkNotEndedByYarn();
  }
}
