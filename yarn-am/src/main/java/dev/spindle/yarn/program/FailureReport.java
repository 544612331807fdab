package dev.spindle.yarn.program;

import dev.spindle.core.common.SpindleException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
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

  private static final String NO_SCALA_API =
      " Spindle has Spark's Java API, and not its Scala API.";

  private static final String MISSING_CLASS =
      "Error: The class %s is in none of the program's jars. Give its library with --jars or --packages.";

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
        .map(
            member ->
                MISSING_API.formatted(member) + (isScala(member, failure) ? NO_SCALA_API : ""))
        .or(() -> MissingApi.otherClassBehind(failure).map(MISSING_CLASS::formatted))
        .map(advice -> report + "\n" + advice)
        .orElse(report);
  }

  private static boolean isScala(String member, Throwable failure) {
    return member.contains("scala.")
        || Arrays.stream(failure.getStackTrace())
            .anyMatch(frame -> String.valueOf(frame.getFileName()).endsWith(".scala"));
  }

  private static String stackTrace(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString().stripTrailing();
  }
}
