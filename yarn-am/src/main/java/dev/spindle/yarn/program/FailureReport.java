package dev.spindle.yarn.program;

import dev.spindle.core.common.SpindleException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;

/** Words a failure for the person who ran the command. */
public final class FailureReport {
  /** Their messages say all. Named as text, because most of them belong to other modules. */
  private static final Set<String> SELF_EXPLAINING =
      Set.of(
          "org.apache.spark.SparkException",
          "org.apache.hadoop.mapred.InvalidInputException",
          "org.apache.hadoop.mapred.FileAlreadyExistsException",
          "org.apache.hadoop.mapreduce.lib.input.InvalidInputException");

  private static final String MISSING_API =
      "Error: The program uses %s, which Spindle does not have. See docs/moving-from-spark.md;"
          + " `spindle check app.jar` lists every such use.";

  private FailureReport() {}

  /** Call this on the thread that failed, whose class loader has the program's code. */
  public static String of(Throwable failure, boolean verbose) {
    boolean explained =
        failure instanceof SpindleException
            || SELF_EXPLAINING.contains(failure.getClass().getName());
    String report =
        explained && !verbose && failure.getMessage() != null
            ? "Error: " + failure.getMessage()
            : "Exception in thread \"main\" " + stackTrace(failure);
    return MissingApi.behind(failure, Thread.currentThread().getContextClassLoader())
        .map(member -> report + "\n" + MISSING_API.formatted(member))
        .orElse(report);
  }

  private static String stackTrace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString().stripTrailing();
  }
}
