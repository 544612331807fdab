package org.apache.spark;

/** A task threw, could not fetch its input, or took its executor down. */
public class ExceptionFailure implements TaskFailedReason {
  private final String className;
  private final String description;
  private final String fullStackTrace;

  public ExceptionFailure(String className, String description, String fullStackTrace) {
    this.className = className;
    this.description = description;
    this.fullStackTrace = fullStackTrace;
  }

  public String className() {
    return className;
  }

  public String description() {
    return description;
  }

  public String fullStackTrace() {
    return fullStackTrace;
  }

  @Override
  public String toErrorString() {
    return fullStackTrace;
  }

  @Override
  public String toString() {
    return "ExceptionFailure(" + className + "," + description + ")";
  }
}
