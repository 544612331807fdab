package dev.spindle.yarn.program;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the driver's JVM is ending.
 *
 * @param failure the report of what escaped from main, or empty
 * @param bySignal whether it was stopped from outside, as by Ctrl-C
 */
public record ProgramEnd(int exitStatus, String failure, boolean bySignal) {
  private static final String FIRST_LINE = "The program exited with status %d.";
  private static final Pattern FIRST_LINE_PATTERN =
      Pattern.compile("The program exited with status ([0-9]{1,3})\\.");

  /** Returns the text for YARN's diagnostics, which is empty after a success. */
  public String diagnostics() {
    return exitStatus == 0 ? "" : (FIRST_LINE.formatted(exitStatus) + "\n" + failure).strip();
  }

  /** Finds the exit status in YARN's diagnostics, the only channel from a finished driver. */
  public static OptionalInt exitStatusIn(String diagnostics) {
    Matcher line = FIRST_LINE_PATTERN.matcher(diagnostics);
    return line.find() ? OptionalInt.of(Integer.parseInt(line.group(1))) : OptionalInt.empty();
  }
}
