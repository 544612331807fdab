package dev.spindle.core.lineage;

import java.io.Serializable;
import java.security.CodeSource;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The API method that the user called, and the line that called it.
 *
 * @param inQuery whether the call went through the SQL engine
 */
public record CallSite(String method, String location, boolean inQuery) implements Serializable {
  private static final String SQL_PACKAGE = "dev.spindle.sql.";
  private static final List<String> ENGINE_PACKAGES =
      List.of(
          "dev.spindle.core.",
          "dev.spindle.api.",
          "dev.spindle.executor.",
          "dev.spindle.hdfs.",
          SQL_PACKAGE,
          "org.apache.spark.");

  public static CallSite capture() {
    return StackWalker.getInstance().walk(frames -> firstUserFrame(frames.iterator()));
  }

  /** Whether a class is part of the engine, whose frames tell a user nothing. */
  public static boolean isEngineClass(String className) {
    for (String prefix : ENGINE_PACKAGES) {
      if (className.startsWith(prefix)) {
        return liesWithItsPackage(className);
      }
    }
    return false;
  }

  /**
   * Programs put classes of their own into Spark's packages. The engine's come from the same jar as
   * the {@code package-info} that each of its packages has.
   */
  private static boolean liesWithItsPackage(String className) {
    String packageInfo = className.substring(0, className.lastIndexOf('.')) + ".package-info";
    try {
      return Objects.equals(sourceOf(className), sourceOf(packageInfo));
    } catch (ClassNotFoundException notTheEngines) {
      return false;
    }
  }

  private static @Nullable CodeSource sourceOf(String className) throws ClassNotFoundException {
    return Class.forName(className, false, CallSite.class.getClassLoader())
        .getProtectionDomain()
        .getCodeSource();
  }

  private static CallSite firstUserFrame(Iterator<StackWalker.StackFrame> frames) {
    String method = "a step";
    boolean inQuery = false;
    while (frames.hasNext()) {
      StackWalker.StackFrame frame = frames.next();
      if (isEngineClass(frame.getClassName())) {
        method = frame.getMethodName();
        inQuery |= frame.getClassName().startsWith(SQL_PACKAGE);
      } else if (!frame.getClassName().startsWith("java.")) {
        return new CallSite(method, frame.getFileName() + ":" + frame.getLineNumber(), inQuery);
      }
    }
    return new CallSite(method, "an unknown line", inQuery);
  }

  @Override
  public String toString() {
    return method + " at " + location;
  }
}
