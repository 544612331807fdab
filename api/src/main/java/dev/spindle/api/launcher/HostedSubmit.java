package dev.spindle.api.launcher;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A whole submit as one call, with this JVM's standard streams. It never calls for an exit. */
public final class HostedSubmit {
  private HostedSubmit() {}

  /** Throws {@link IllegalStateException} with the submit's own error if that fails. */
  public static void run(List<String> arguments) throws IOException, InterruptedException {
    Optional<OozieLauncher> oozie = OozieLauncher.current();
    List<String> words =
        oozie.isPresent()
            ? OozieArguments.translate(arguments, oozie.get().workflowJars())
            : arguments;
    ApplicationHandle handle =
        new SubmitProcess(Map.of())
            .watch(words, System.out::println, System.err::println, List.of());
    // A driver would otherwise go on with nobody to hear of its end.
    Thread onShutdown = new Thread(handle::stop);
    Runtime.getRuntime().addShutdownHook(onShutdown);
    int exitStatus;
    try {
      exitStatus = handle.awaitExit();
    } catch (InterruptedException e) {
      handle.stop();
      throw e;
    } finally {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    }
    String id = handle.getAppId();
    if (oozie.isPresent() && id != null) {
      oozie.get().recordChild(id);
    }
    if (exitStatus != 0) {
      throw new IllegalStateException(
          handle.getError().map(Throwable::getMessage).orElse("The application was stopped."));
    }
  }
}
