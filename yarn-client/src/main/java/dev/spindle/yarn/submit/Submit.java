package dev.spindle.yarn.submit;

import dev.spindle.core.launcher.LauncherLink;
import dev.spindle.executor.logging.JsonLogs;
import dev.spindle.yarn.client.Deployment;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramRunner;
import dev.spindle.yarn.security.FileSystemMentions;
import dev.spindle.yarn.security.Login;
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
    try {
      JsonLogs.applyIfWanted(program.settings());
      LauncherLink.report("CONNECTED", "");
      Login.asSubmitter(program.settings());
      Deployment.runAsCommand(
          program.withSettings(FileSystemMentions.noteIn(program)),
          (id, state) -> LauncherLink.report(state.name(), id));
    } catch (IOException | InterruptedException | RuntimeException e) {
      new ProgramRunner(program).fail(e);
    }
  }
}
