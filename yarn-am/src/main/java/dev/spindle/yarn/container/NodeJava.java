package dev.spindle.yarn.container;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognizes a container that failed because its node has no Java, or one that is too old. */
public final class NodeJava {
  /** How Java 8, and Java 9 to 16, refuse the first of Spindle's flags that they lack. */
  private static final Pattern TOO_OLD =
      Pattern.compile("Unrecognized option: (-Xlog:|--enable-native-access)");

  private static final Pattern MISSING =
      Pattern.compile("bin/java: No such file or directory|exec: java: not found");

  private static final String REMEDY =
      " Set spark.yarn.appMasterEnv.JAVA_HOME and spark.executorEnv.JAVA_HOME to a JDK on the nodes, or to one that --archives ships.";

  private NodeJava() {}

  /** Returns YARN's diagnostics, with the remedy after them if Java was the cause. */
  public static String explain(String diagnostics) {
    if (diagnostics.endsWith(REMEDY)) {
      return diagnostics;
    }
    Matcher old = TOO_OLD.matcher(diagnostics);
    if (old.find()) {
      return "%s\nThe node has Java %s, and Spindle needs 17 or later.%s"
          .formatted(
              diagnostics, old.group(1).equals("-Xlog:") ? "8 or earlier" : "9 to 16", REMEDY);
    }
    return MISSING.matcher(diagnostics).find()
        ? diagnostics + "\nThe node has no Java there." + REMEDY
        : diagnostics;
  }
}
