package dev.spindle.core.lineage;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** The API method that the user called, and the line that called it. */
public record CallSite(String method, String location) implements Serializable {
  private static final List<String> ENGINE_PACKAGES =
      List.of(
          "dev.spindle.core.",
          "dev.spindle.api.",
          "dev.spindle.executor.",
          "dev.spindle.hdfs.",
          "org.apache.spark.");

  public static CallSite capture() {
    return StackWalker.getInstance().walk(frames -> firstUserFrame(frames.iterator()));
  }

  /** Whether a class is part of the engine or of the JDK, whose frames tell a user nothing. */
  public static boolean isEngineClass(String className) {
    if (className.startsWith("org.apache.spark.examples.") || className.endsWith("Test")) {
      return false;
    }
    for (String prefix : ENGINE_PACKAGES) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static CallSite firstUserFrame(Iterator<StackWalker.StackFrame> frames) {
    String method = "a step";
    while (frames.hasNext()) {
      StackWalker.StackFrame frame = frames.next();
      if (isEngineClass(frame.getClassName())) {
        method = frame.getMethodName();
      } else if (!frame.getClassName().startsWith("java.")) {
        return new CallSite(method, frame.getFileName() + ":" + frame.getLineNumber());
      }
    }
    return new CallSite(method, "an unknown line");
  }

  @Override
  public String toString() {
    return method + " at " + location;
  }
}
