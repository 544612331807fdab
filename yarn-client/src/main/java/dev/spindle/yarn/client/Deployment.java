package dev.spindle.yarn.client;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.executor.transport.Preloader;
import dev.spindle.yarn.backend.YarnClusterManager;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.FailureReport;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramEnd;
import dev.spindle.yarn.program.ProgramRunner;
import java.io.IOException;

/** Runs a program where its settings say, as Hadoop's current user. */
public final class Deployment {
  private Deployment() {}

  /**
   * For a JVM that is there only for this program. In client mode the application ends with the
   * JVM, so the program's other threads may go on after this has returned.
   */
  @SuppressWarnings("SystemExitOutsideMain") // This JVM's exit status is the application's.
  public static void runAsCommand(Program program, ApplicationListener listener)
      throws IOException, InterruptedException {
    if (isClusterMode(program)) {
      try {
        ClusterMode.run(program, listener);
      } catch (ApplicationFailedException e) {
        System.err.println(e.getMessage());
        System.exit(e.exitStatus());
      }
      System.exit(0);
    }
    ProgramRunner runner = new ProgramRunner(program);
    installClientMode(program, runner, listener);
    runner.run();
  }

  /**
   * For a JVM that goes on afterwards. Returns once the application has succeeded, or in cluster
   * mode without waiting, once it is submitted.
   *
   * @throws Throwable what the program's main threw in client mode, unwrapped, and {@link
   *     ApplicationFailedException} in cluster mode
   */
  public static void runAsGuest(Program program, ApplicationListener listener) throws Throwable {
    if (isClusterMode(program)) {
      ClusterMode.run(program, listener);
      return;
    }
    ProgramRunner runner = new ProgramRunner(program);
    ClientMode mode = installClientMode(program, runner, listener);
    ClassLoader hosts = Thread.currentThread().getContextClassLoader();
    try {
      runner.callMain();
      mode.end(new ProgramEnd(0, "", false));
    } catch (Throwable failure) {
      mode.end(new ProgramEnd(1, FailureReport.of(failure, false), false));
      throw failure;
    } finally {
      Thread.currentThread().setContextClassLoader(hosts);
    }
  }

  private static boolean isClusterMode(Program program) {
    return program.settings().get(DriverSettings.DEPLOY_MODE).equals("cluster");
  }

  private static ClientMode installClientMode(
      Program program, ProgramRunner runner, ApplicationListener listener) {
    if (program.settings().get(CoreSettings.MASTER).equals("yarn")) {
      Preloader.start();
    }
    ClientMode mode = new ClientMode(program, runner, listener);
    YarnClusterManager.install(mode);
    return mode;
  }
}
