package dev.spindle.api.check;

import dev.spindle.core.common.SpindleException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code spindle check app.jar}. */
@Command(
    name = "check",
    description =
        "Lists the Spark API that an application uses and Spindle lacks. Exits with 1 if there is any, and 2 if a jar cannot be read.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CheckCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "JAR",
      description = "The application's jar, and any libraries that it is submitted with.")
  private List<Path> jars;

  @Spec private CommandSpec spec;

  /** For picocli. */
  public CheckCommand() {}

  @Override
  public Integer call() {
    Map<String, Set<String>> gaps;
    try {
      gaps = ApiGaps.in(jars);
    } catch (SpindleException e) {
      spec.commandLine().getErr().println("Error: " + e.getMessage());
      return 2;
    }
    PrintWriter out = spec.commandLine().getOut();
    if (gaps.isEmpty()) {
      out.println("Spindle has all the Spark API that these classes use.");
      return 0;
    }
    gaps.forEach(
        (caller, missing) -> {
          out.println(caller);
          missing.forEach(member -> out.println("  " + member));
        });
    out.println();
    out.println(
        "Spindle lacks the API above; a run fails when it reaches any of it. See docs/moving-from-spark.md.");
    return 1;
  }
}
