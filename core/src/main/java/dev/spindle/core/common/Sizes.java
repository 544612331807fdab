package dev.spindle.core.common;

import java.util.List;
import java.util.Locale;

/** Byte counts as people read them. */
public final class Sizes {
  private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

  private Sizes() {}

  public static String format(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    double amount = (double) bytes / (1L << (10 * power));
    return String.format(Locale.ROOT, "%.1f %s", amount, UNITS.get(power - 1));
  }
}
