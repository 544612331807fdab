package dev.spindle.yarn.submit;

import dev.spindle.yarn.client.ApplicationListener;
import dev.spindle.yarn.client.Deployment;
import dev.spindle.yarn.client.Installation;
import dev.spindle.yarn.program.Program;
import java.util.List;

/** {@code yarn-submit} inside the caller's JVM, whose heap and options the driver then has. */
public final class InProcessSubmit {
  private InProcessSubmit() {}

  /** Takes the command's arguments. Returns or throws as {@link Deployment#runAsGuest} does. */
  public static void run(List<String> arguments, ApplicationListener listener) throws Throwable {
    Program program =
        Launcher.program(
            new SubmitOptions(arguments.toArray(String[]::new)), Installation.current());
    Deployment.runAsGuest(program, listener);
  }
}
