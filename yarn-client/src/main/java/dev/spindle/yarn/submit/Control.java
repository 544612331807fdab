package dev.spindle.yarn.submit;

import dev.spindle.yarn.client.SubmittedApplication;
import dev.spindle.yarn.program.Program;
import dev.spindle.yarn.program.ProgramRunner;
import dev.spindle.yarn.security.Login;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** The second JVM of {@code yarn-submit --status} and {@code --kill}. */
public final class Control {
  private Control() {}

  /** Takes the name of a pipe with a program whose arguments are the flag and the id. */
  public static void main(String[] args) throws IOException {
    Program order =
        Program.fromBytes(Base64.getDecoder().decode(Files.readAllBytes(Path.of(args[0]))));
    try {
      Login.asSubmitter(order.settings());
      SubmittedApplication application =
          new SubmittedApplication(order.settings(), order.arguments().get(1));
      if (order.arguments().get(0).equals("--kill")) {
        application.kill();
      }
      System.out.print(application.status());
    } catch (IOException | RuntimeException e) {
      new ProgramRunner(order).fail(e);
    }
    System.exit(0);
  }
}
