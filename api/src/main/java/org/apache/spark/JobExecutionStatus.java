package org.apache.spark;

import java.util.Locale;

/** How a job stands. A cancelled job has failed. */
public enum JobExecutionStatus {
  RUNNING,
  SUCCEEDED,
  FAILED,
  UNKNOWN;

  /** Ignores case. */
  public static JobExecutionStatus fromString(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }
}
