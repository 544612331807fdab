package dev.spindle.core.common;

/** Lengths of time as people read them. */
public final class Times {
  private Times() {}

  public static String format(long millis) {
    long seconds = millis / 1000;
    if (seconds < 1) {
      return millis + " ms";
    } else if (seconds < 10) {
      return seconds + "." + millis % 1000 / 100 + " s";
    } else if (seconds < 60) {
      return seconds + " s";
    } else if (seconds < 3600) {
      return seconds / 60 + " min " + seconds % 60 + " s";
    }
    return seconds / 3600 + " h " + seconds % 3600 / 60 + " min";
  }
}
