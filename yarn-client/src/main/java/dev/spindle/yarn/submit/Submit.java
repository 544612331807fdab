package dev.spindle.yarn.submit;

import dev.spindle.core.settings.CoreSettings;
import dev.spindle.executor.transport.Preloader;
import dev.spindle.yarn.backend.YarnClusterManager;
import dev.spindle.yarn.client.ClientMode;
import dev.spindle.yarn.client.ClusterMode;
import dev.spindle.yarn.program.DriverSettings;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** The second JVM of {@code yarn-submit}: the driver, or in cluster mode the submitter. */
public final class Submit {
  private Submit() {}

  /** Takes the name of a pipe with the program, which keeps settings off the command line. */
  public static void main(String[] args) throws IOException {
    Program program =
        Program.fromBytes(Base64.getDecoder().decode(Files.readAllBytes(Path.of(args[0]))));
    ProgramRunner runner = new ProgramRunner(program);
    if (program.settings().get(DriverSettings.DEPLOY_MODE).equals("cluster")) {
      try {
        System.exit(ClusterMode.run(program));
      } catch (IOException | InterruptedException | RuntimeException e) {
        runner.fail(e);
      }
    } else {
      if (program.settings().get(CoreSettings.MASTER).equals("yarn")) {
        Preloader.start();
      }
      YarnClusterManager.install(new ClientMode(program, runner));
      runner.run();
    }
  }
}
